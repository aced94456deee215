package io.virtdrift.serve;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.virtdrift.model.BadInputException;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Report;
import io.virtdrift.serve.http.Reply;
import io.virtdrift.serve.http.Workers;
import io.virtdrift.serve.metrics.Exposition;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the latest report over HTTP. No request waits for the sampling loop, for libvirt or for another client. */
public final class WebServer implements AutoCloseable {
    private final HttpServer server;
    private final Workers workers = new Workers(Workers.Limits.USUAL);

    public record Options(
            InetSocketAddress address,
            String telemetryPath,
            @Nullable Path webConfigFile,
            boolean libvirtMetrics) {}

    private WebServer(HttpServer server) {
        this.server = server;
    }

    public static WebServer start(Options options, Supplier<Report> reports, Supplier<Moment> clock) {
        if (options.webConfigFile() != null) {
            check(options.webConfigFile());
        }
        System.setProperty("sun.net.httpserver.nodelay", "true");
        WebServer web;
        try {
            web = new WebServer(HttpServer.create(options.address(), 256));
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot listen on " + options.address().getHostString() + ":"
                            + options.address().getPort() + ": " + failure.getMessage()
                            + "; stop what uses the port, or change web.listen-address",
                    failure);
        }
        Exposition exposition = new Exposition(options.libvirtMetrics());
        web.server.setExecutor(web.workers);
        web.server.createContext("/", exchange -> {
            try (HttpExchange open = exchange) {
                web.workers.replying();
                Reply reply = new Reply(open);
                String path = open.getRequestURI().getPath();
                Report report = reports.get();
                if (path.equals(options.telemetryPath())) {
                    if (reply.acceptsGzip()) {
                        reply.header("Content-Encoding", "gzip")
                                .bytes(200, Exposition.CONTENT_TYPE, exposition.gzipped(report));
                    } else {
                        reply.stream(Exposition.CONTENT_TYPE, out -> exposition.write(report, out));
                    }
                } else if (path.equals("/-/healthy") || path.equals("/-/ready")) {
                    Health health = path.equals("/-/ready")
                            ? Health.ready(report, clock.get())
                            : Health.healthy(report, clock.get());
                    reply.text(health.status(), health.line());
                } else {
                    reply.text(404, "Not found.");
                }
            }
        });
        web.server.start();
        return web;
    }

    public static void check(Path webConfigFile) {
        if (!io.virtdrift.tls.Pem.read(webConfigFile).text().isBlank()) {
            throw new BadInputException(webConfigFile + ": TLS and basic auth are not built; remove web.config.file");
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        workers.close();
        server.stop(0);
    }
}
