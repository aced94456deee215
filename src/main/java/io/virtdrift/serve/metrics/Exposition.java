package io.virtdrift.serve.metrics;

import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpHandler;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import io.prometheus.client.exporter.common.TextFormat;
import io.virtdrift.report.Report;
import io.virtdrift.support.Threads;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has simpleclient's HTTP handler write the page of metrics. That handler keeps a buffer as large as the page for each thread
 * that calls it, so one thread does, and clients share the compressed result. Any thread may call this.
 */
public final class Exposition implements AutoCloseable {
    /** Every scraper takes this format. OpenMetrics would forbid a gauge whose name ends in _total or _info. */
    public static final String CONTENT_TYPE = TextFormat.CONTENT_TYPE_004;

    private final ExecutorService writer = Executors.newSingleThreadExecutor(Threads.named("metrics"));
    private final Supplier<Report> reports;
    private final HttpHandler handler;
    private @Nullable Report writing;
    private WeakReference<@Nullable Report> written = new WeakReference<>(null);
    private byte[] wholePage = {};

    public Exposition(boolean libvirtMetrics, Supplier<Report> reports) {
        this.reports = reports;
        CollectorRegistry registry = new CollectorRegistry();
        AllTables.tables(libvirtMetrics)
                .forEach(
                        table -> registry.register(new TableCollector<>(table, () -> Objects.requireNonNull(writing))));
        handler = new HTTPServer.HTTPMetricHandler(registry);
    }

    /** The latest report's page, as gzip. {@code rawQuery} may pick families with {@code name[]}, and is empty for all. */
    public byte[] gzipped(HttpContext context, String rawQuery) throws IOException {
        Future<byte[]> page = writer.submit(() -> write(context, rawQuery));
        try {
            return page.get();
        } catch (InterruptedException clientDropped) {
            page.cancel(false);
            Thread.currentThread().interrupt();
            throw new IOException(clientDropped);
        } catch (ExecutionException fault) {
            throw new IllegalStateException(fault);
        }
    }

    @Override
    public void close() {
        writer.shutdownNow();
    }

    @SuppressWarnings(
            "ReferenceEquality") // Each tick publishes a new report, and comparing their contents would cost more than
    // a page.
    private byte[] write(HttpContext context, String rawQuery) throws IOException {
        Report report = reports.get();
        if (rawQuery.isEmpty() && report == written.get()) {
            return wholePage;
        }
        BufferedExchange exchange =
                new BufferedExchange(context, URI.create(rawQuery.isEmpty() ? "/" : "/?" + rawQuery));
        exchange.getRequestHeaders().set("Accept-Encoding", "gzip");
        writing = report;
        try {
            handler.handle(exchange);
        } finally {
            writing = null;
        }
        byte[] page = exchange.answer();
        if (rawQuery.isEmpty()) {
            written = new WeakReference<>(report);
            wholePage = page;
        }
        return page;
    }
}
