package io.virtdrift.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Report;
import io.virtdrift.model.VmReport;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.Health;
import io.virtdrift.serve.api.HintsJson;
import io.virtdrift.serve.api.Json;
import io.virtdrift.serve.api.Overview;
import io.virtdrift.serve.http.Reply;
import io.virtdrift.serve.page.PageFiles;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends each request to what answers it. */
final class Routes {
    private static final String ONE_VM = "/api/v1/vms/";
    private static final String STATIC = "/static/";
    private static final String JSON = "application/json";

    /** The page runs its own files alone, and can put no text into the document as markup. */
    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                    + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

    private final String telemetryPath;
    private final MetricsEndpoint metrics;
    private final Supplier<Report> reports;
    private final Supplier<Moment> clock;

    private interface Route {
        void answer(Reply reply, Report report) throws IOException;
    }

    Routes(WebServer.Options options, Supplier<Report> reports, Supplier<Moment> clock) {
        this.telemetryPath = options.telemetryPath();
        this.metrics = new MetricsEndpoint(options.libvirtMetrics());
        this.reports = reports;
        this.clock = clock;
    }

    void answer(HttpExchange exchange) throws IOException {
        Reply reply =
                new Reply(exchange).header("X-Content-Type-Options", "nosniff").header("Cache-Control", "no-store");
        Route route = route(exchange);
        if (route == null) {
            reply.text(404, "Not found. The metrics are at " + telemetryPath + ", and the status page is at /.");
        } else if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            reply.header("Allow", "GET, HEAD").text(405, "Only GET and HEAD are allowed.");
        } else {
            route.answer(reply, reports.get());
        }
    }

    private @Nullable Route route(HttpExchange exchange) {
        String path = exchange.getRequestURI().getPath();
        if (path.equals(telemetryPath)) {
            return (reply, report) -> metrics.answer(exchange, report);
        }
        if (path.startsWith(ONE_VM)) {
            return (reply, report) -> vm(reply, report, path.substring(ONE_VM.length()));
        }
        if (path.startsWith(STATIC) && PageFiles.has(path.substring(STATIC.length()))) {
            return (reply, report) -> file(exchange, path.substring(STATIC.length()));
        }
        return switch (path) {
            case "/" -> (reply, report) -> file(exchange, "index.html");
            case "/-/healthy" -> (reply, report) -> health(reply, Health.healthy(report, clock.get()));
            case "/-/ready" -> (reply, report) -> health(reply, Health.ready(report, clock.get()));
            case "/api/v1/vms" -> (reply, report) -> json(reply, out -> Overview.write(out, report, clock.get()));
            case "/api/v1/host" -> (reply, report) -> json(reply, out -> Detail.writeHost(out, report));
            case "/api/v1/hints" -> (reply, report) -> json(reply, out -> HintsJson.write(out, report, clock.get()));
            default -> null;
        };
    }

    private static void health(Reply reply, Health health) throws IOException {
        reply.text(health.status(), health.line());
    }

    /** Tenants choose names, so a UUID wins over a domain's name, and that over Nova's, which need not be unique. */
    private static void vm(Reply reply, Report report, String key) throws IOException {
        Optional<VmReport> found = only(report, vm -> vm.uuid().toString().equalsIgnoreCase(key))
                .or(() -> only(report, vm -> vm.name().equals(key)))
                .or(() -> only(
                        report, vm -> vm.reading().definition().displayName().equals(key)));
        if (found.isPresent()) {
            json(reply, out -> Detail.writeVm(out, report, found.get()));
        } else {
            reply.text(404, "No single VM has that name or UUID. /api/v1/vms lists them all.");
        }
    }

    private static Optional<VmReport> only(Report report, Predicate<VmReport> test) {
        List<VmReport> found = report.vms().stream().filter(test).toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private static void json(Reply reply, Json.Fields fields) throws IOException {
        reply.stream(JSON, out -> Json.write(out, fields));
    }

    private static void file(HttpExchange exchange, String name) throws IOException {
        // Added, and not set: a policy from the web file holds beside ours.
        exchange.getResponseHeaders().add("Content-Security-Policy", CONTENT_SECURITY_POLICY);
        new Reply(exchange)
                .bytes(
                        200,
                        PageFiles.contentType(name),
                        List.of(PageFiles.text(name).getBytes(UTF_8)));
    }
}
