package io.virtdrift.serve;

import com.sun.net.httpserver.HttpExchange;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import io.virtdrift.model.Report;
import io.virtdrift.serve.http.Reply;
import io.virtdrift.serve.metrics.Exposition;
import io.virtdrift.serve.metrics.PlainPage;
import io.virtdrift.serve.metrics.ReportCollector;
import java.io.IOException;
import java.util.concurrent.Semaphore;

/** Answers scrapes: whole ones from the exposition, and those that pick families by {@code name[]} through simpleclient. */
final class MetricsEndpoint {
    /** Simpleclient holds a whole reply in memory until the client has taken it. */
    private static final int MOST_FILTERED_AT_ONCE = 2;

    private final Exposition exposition;
    private final boolean libvirtMetrics;
    private final Semaphore filtered = new Semaphore(MOST_FILTERED_AT_ONCE);

    MetricsEndpoint(boolean libvirtMetrics) {
        this.exposition = new Exposition(libvirtMetrics);
        this.libvirtMetrics = libvirtMetrics;
    }

    void answer(HttpExchange exchange, Report report) throws IOException {
        Reply reply = new Reply(exchange);
        String query = exchange.getRequestURI().getQuery();
        if (query != null && query.contains("name[]=")) {
            answerFiltered(exchange, report);
        } else if (reply.acceptsGzip()) {
            reply.header("Content-Encoding", "gzip").bytes(200, Exposition.CONTENT_TYPE, exposition.gzipped(report));
        } else {
            PlainPage page = exposition.plain(report);
            reply.sized(200, Exposition.CONTENT_TYPE, page.bytes(), page::writeTo);
        }
    }

    private void answerFiltered(HttpExchange exchange, Report report) throws IOException {
        if (exchange.getRequestMethod().equals("HEAD")) {
            new Reply(exchange).stream(Exposition.CONTENT_TYPE, out -> {});
            return;
        }
        if (!filtered.tryAcquire()) {
            new Reply(exchange)
                    .header("Retry-After", "1")
                    .text(503, "Too many scrapes with name[] are under way. Try again.");
            return;
        }
        try {
            CollectorRegistry registry = new CollectorRegistry();
            registry.register(new ReportCollector(libvirtMetrics, () -> report));
            new HTTPServer.HTTPMetricHandler(registry).handle(exchange);
        } finally {
            filtered.release();
        }
    }
}
