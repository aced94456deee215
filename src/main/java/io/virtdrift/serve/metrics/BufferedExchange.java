package io.virtdrift.serve.metrics;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpPrincipal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.URI;

/** A request that has no client, and keeps its answer. A handler can finish it however slow the real client is. */
final class BufferedExchange extends HttpExchange {
    private final HttpContext context;
    private final URI uri;
    private final Headers requestHeaders = new Headers();
    private final Headers responseHeaders = new Headers();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();

    BufferedExchange(HttpContext context, URI uri) {
        this.context = context;
        this.uri = uri;
    }

    byte[] answer() {
        return body.toByteArray();
    }

    @Override
    public URI getRequestURI() {
        return uri;
    }

    @Override
    public String getRequestMethod() {
        return "GET";
    }

    @Override
    public Headers getRequestHeaders() {
        return requestHeaders;
    }

    @Override
    public Headers getResponseHeaders() {
        return responseHeaders;
    }

    @Override
    public OutputStream getResponseBody() {
        return body;
    }

    @Override
    public void sendResponseHeaders(int status, long length) {}

    @Override
    public void close() {}

    @Override
    public HttpContext getHttpContext() {
        return context;
    }

    @Override
    public InputStream getRequestBody() {
        throw noClient();
    }

    @Override
    public InetSocketAddress getRemoteAddress() {
        throw noClient();
    }

    @Override
    public int getResponseCode() {
        throw noClient();
    }

    @Override
    public InetSocketAddress getLocalAddress() {
        throw noClient();
    }

    @Override
    public String getProtocol() {
        throw noClient();
    }

    @Override
    public Object getAttribute(String name) {
        throw noClient();
    }

    @Override
    public void setAttribute(String name, Object value) {
        throw noClient();
    }

    @Override
    public void setStreams(InputStream in, OutputStream out) {
        throw noClient();
    }

    @Override
    public HttpPrincipal getPrincipal() {
        throw noClient();
    }

    private static UnsupportedOperationException noClient() {
        return new UnsupportedOperationException("this exchange has no client");
    }
}
