package io.virtdrift.serve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Answers one request. The answer to HEAD has the headers alone. */
public final class Reply {
    private static final int WRITE_BYTES = 32 * 1024;
    private static final Pattern GZIP = Pattern.compile("(?i)(^|,)\\s*gzip\\s*(,|$|;\\s*q=(1|0\\.0*[1-9]))");

    private final HttpExchange exchange;

    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public Reply(HttpExchange exchange) {
        this.exchange = exchange;
    }

    public Reply header(String name, String value) {
        exchange.getResponseHeaders().set(name, value);
        return this;
    }

    private boolean acceptsGzip() {
        header("Vary", "Accept-Encoding");
        return exchange.getRequestHeaders().getOrDefault("Accept-Encoding", List.of()).stream()
                .anyMatch(codings -> GZIP.matcher(codings).find());
    }

    public void text(int status, String line) throws IOException {
        bytes(status, "text/plain; charset=utf-8", (line + "\n").getBytes(UTF_8));
    }

    public void bytes(int status, String contentType, byte[] body) throws IOException {
        if (begin(status, contentType, body.length)) {
            send(new ByteArrayInputStream(body));
        }
    }

    /** Sends it as it is to a client that takes gzip, and unpacks it on the way to any other. */
    public void gzipped(String contentType, byte[] gzip) throws IOException {
        if (acceptsGzip()) {
            header("Content-Encoding", "gzip").bytes(200, contentType, gzip);
            return;
        }
        // A gzip stream ends with the length of its content.
        int length = ByteBuffer.wrap(gzip).order(ByteOrder.LITTLE_ENDIAN).getInt(gzip.length - Integer.BYTES);
        if (begin(200, contentType, length == 0 ? -1 : length)) {
            try (InputStream plain = new GZIPInputStream(new ByteArrayInputStream(gzip), WRITE_BYTES)) {
                send(plain);
            }
        }
    }

    /** In pieces, because the server copies each write into a buffer twice its size, which it keeps with the connection. */
    private void send(InputStream body) throws IOException {
        byte[] piece = new byte[WRITE_BYTES];
        for (int count = body.read(piece); count >= 0; count = body.read(piece)) {
            exchange.getResponseBody().write(piece, 0, count);
        }
    }

    /** Sends the body as it is written, so that a slow client holds little memory. */
    public void stream(String contentType, Body body) throws IOException {
        boolean gzip = acceptsGzip();
        if (gzip) {
            header("Content-Encoding", "gzip");
        }
        if (begin(200, contentType, 0)) {
            OutputStream out = gzip ? new FastGzip(exchange.getResponseBody()) : exchange.getResponseBody();
            body.writeTo(out);
            // Not after a failure, when it would mark half a body as whole.
            out.close();
        }
    }

    /** Sends the headers, and returns whether a body is to follow. A length of 0 means that it is not known. */
    private boolean begin(int status, String contentType, long length) throws IOException {
        header("Content-Type", contentType);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        if (head && length > 0) {
            header("Content-Length", Long.toString(length));
        }
        exchange.sendResponseHeaders(status, head ? -1 : length);
        return !head;
    }

    private static final class FastGzip extends GZIPOutputStream {
        FastGzip(OutputStream out) throws IOException {
            super(out, WRITE_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
