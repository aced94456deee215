package io.virtdrift.serve;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Report;
import io.virtdrift.serve.http.ExchangeThreads;
import io.virtdrift.serve.metrics.Exposition;
import io.virtdrift.serve.security.Gate;
import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the latest report over HTTP. No request waits for the sampling loop, for libvirt or for another client. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final int BACKLOG = 256;

    /** The JDK's server takes its settings from system properties alone, and reads them once. */
    private static final Map<String, String> SERVER_PROPERTIES = Map.of(
            // Without it, a small reply on a kept connection waits 40 ms for an acknowledgement.
            "sun.net.httpserver.nodelay", "true",
            // Seconds. It ends connections that never send a byte; ExchangeThreads ends the others sooner.
            "sun.net.httpserver.maxReqTime", "15",
            // Seconds. ExchangeThreads has ended the exchange by then; this makes the server forget its connection.
            "sun.net.httpserver.maxRspTime", "45",
            // Seconds. Longer than a slow scrape interval, which spares a TLS handshake for each scrape.
            "sun.net.httpserver.idleInterval", "150",
            "sun.net.httpserver.maxReqHeaderSize", "32768",
            // Leaves file descriptors for the rest of the daemon.
            "jdk.httpserver.maxConnections", "1024");

    private final HttpServer server;
    private final ExchangeThreads workers;
    private final Exposition exposition;
    private final Routes routes;
    private final @Nullable Gate gate;
    private final AtomicBoolean failureLogged = new AtomicBoolean();

    public record Options(
            InetSocketAddress address,
            String telemetryPath,
            @Nullable Path webConfigFile,
            boolean libvirtMetrics) {}

    private WebServer(
            Options options, Supplier<Report> reports, Supplier<Moment> clock, ExchangeThreads.Limits limits) {
        Path webFile = options.webConfigFile();
        this.gate = webFile == null ? null : new Gate(webFile, clock);
        this.exposition = new Exposition(options.libvirtMetrics(), reports);
        this.routes = new Routes(options, exposition, reports, clock);
        this.server = listen(options.address(), gate == null ? Optional.empty() : gate.tls());
        this.workers = new ExchangeThreads(limits);
    }

    /** Throws {@link BadInputException} if the address cannot be had or the web file cannot be obeyed. */
    public static WebServer start(Options options, Supplier<Report> reports, Supplier<Moment> clock) {
        return start(options, reports, clock, ExchangeThreads.Limits.USUAL);
    }

    static WebServer start(
            Options options, Supplier<Report> reports, Supplier<Moment> clock, ExchangeThreads.Limits limits) {
        WebServer web = new WebServer(options, reports, clock, limits);
        web.server.setExecutor(web.workers);
        web.server.createContext("/", web::answer);
        web.server.start();
        return web;
    }

    /** Throws {@link BadInputException} if a server could not start with this web file. */
    public static void check(Path webConfigFile) {
        Gate.check(webConfigFile);
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** {@code http} or {@code https}. */
    public String scheme() {
        return server instanceof HttpsServer ? "https" : "http";
    }

    @Override
    public void close() {
        // First, since closing a TLS connection waits for any thread that is writing to it.
        workers.close();
        server.stop(0);
        exposition.close();
    }

    /** After an exception the server drops the connection, so a client never takes half a page for a whole one. */
    private void answer(HttpExchange exchange) throws IOException {
        exchange.getRequestBody().close();
        workers.replying();
        try {
            if (gate == null || gate.admits(exchange)) {
                routes.answer(exchange);
            }
            // Closing the exchange would hide a failure from the server, which would then count the connection for
            // ever.
            exchange.getResponseBody().close();
        } catch (RuntimeException fault) {
            if (!failureLogged.getAndSet(true)) {
                LOG.error("A request failed through a fault in virtdrift; further such failures are not logged", fault);
            }
            throw fault;
        }
    }

    private static HttpServer listen(InetSocketAddress address, Optional<HttpsConfigurator> tls) {
        SERVER_PROPERTIES.forEach(System.getProperties()::putIfAbsent);
        try {
            if (tls.isEmpty()) {
                return HttpServer.create(address, BACKLOG);
            }
            HttpsServer secure = HttpsServer.create(address, BACKLOG);
            secure.setHttpsConfigurator(tls.get());
            return secure;
        } catch (IOException failure) {
            String cause = String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT);
            throw new BadInputException(
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + cause + "; "
                            + (cause.contains("in use") ? "stop the program that has the port, or change" : "change")
                            + " web.listen-address",
                    failure);
        }
    }
}
