package io.virtdrift.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.support.Threads;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The one way that this program calls an HTTP server. It uses the JDK's older client, which needs no standing threads and
 * little memory. It follows no redirect, so credentials reach only the server that was named.
 */
final class HttpCaller {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Threads.named("http-client"));

    /** {@code location} is empty unless the server redirects. */
    record Response(int status, String location, Reader body) {}

    interface Parser<T> {
        T parse(Response response) throws IOException;
    }

    /** The answer is larger than its limit. */
    static final class OversizedException extends IOException {}

    private final Endpoint endpoint;
    private final Credentials credentials;
    private final long mostBytes;

    HttpCaller(Endpoint endpoint, Credentials credentials, long mostBytes) {
        this.endpoint = endpoint;
        this.credentials = credentials;
        this.mostBytes = mostBytes;
    }

    /**
     * The endpoint's timeout holds for the whole call. A socket's own starts afresh at each byte and does not cover the name
     * server, so the call runs on another thread.
     *
     * @throws SocketTimeoutException once that time is up
     */
    <T> T get(String pathAndQuery, Parser<T> parser) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(endpoint.url().toString().replaceFirst("/+$", "") + pathAndQuery)
                        .toURL()
                        .openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) endpoint.timeout().toMillis());
        connection.setReadTimeout((int) endpoint.timeout().toMillis());
        connection.setRequestProperty("Accept", "application/json");
        connection.setRequestProperty("User-Agent", "virtdrift");
        credentials.applyTo(connection);
        Future<T> call = THREADS.submit(() -> exchange(connection, parser));
        try {
            return call.get(endpoint.timeout().toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | InterruptedException late) {
            if (late instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            call.cancel(true);
            THREADS.execute(connection::disconnect);
            throw new SocketTimeoutException();
        } catch (ExecutionException failed) {
            THREADS.execute(connection::disconnect);
            throw failed.getCause() instanceof IOException cause ? cause : new IOException(failed.getCause());
        }
    }

    private <T> T exchange(HttpURLConnection connection, Parser<T> parser) throws IOException {
        int status = connection.getResponseCode();
        InputStream body =
                status < HttpURLConnection.HTTP_BAD_REQUEST ? connection.getInputStream() : connection.getErrorStream();
        try (Reader text = new InputStreamReader(
                new Bounded(Objects.requireNonNullElse(body, InputStream.nullInputStream()), mostBytes), UTF_8)) {
            return parser.parse(
                    new Response(status, Objects.requireNonNullElse(connection.getHeaderField("Location"), ""), text));
        }
    }

    /** Holds a body to its size limit, and stops reading once the caller has given up. */
    private static final class Bounded extends FilterInputStream {
        private long leftBytes;

        Bounded(InputStream body, long mostBytes) {
            super(body);
            leftBytes = mostBytes;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                throw new SocketTimeoutException();
            }
            int count = in.read(into, offset, length);
            leftBytes -= count;
            if (leftBytes < 0) {
                throw new OversizedException();
            }
            return count;
        }
    }
}
