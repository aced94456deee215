package io.virtdrift.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonIOException;
import com.sun.net.httpserver.HttpExchange;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.serve.api.DepartedList;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.EpisodeList;
import io.virtdrift.serve.api.EpisodeView;
import io.virtdrift.serve.api.Health;
import io.virtdrift.serve.api.HintsView;
import io.virtdrift.serve.api.Overview;
import io.virtdrift.serve.http.Reply;
import io.virtdrift.serve.metrics.Exposition;
import io.virtdrift.serve.page.PageFiles;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends each request to what answers it. */
final class Routes {
    private static final String ONE_VM = "/api/v1/vms/";
    private static final String ONE_EPISODE = "/api/v1/episodes/";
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

    Routes(WebServer.Options options, Exposition exposition, Supplier<Report> reports, Supplier<Moment> clock) {
        this.telemetryPath = options.telemetryPath();
        this.metrics = new MetricsEndpoint(exposition);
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
            return (reply, report) -> metrics.answer(exchange);
        }
        if (path.startsWith(ONE_VM)) {
            return (reply, report) -> vm(reply, report, path.substring(ONE_VM.length()));
        }
        if (path.startsWith(ONE_EPISODE)) {
            return (reply, report) -> episode(reply, report, path.substring(ONE_EPISODE.length()));
        }
        if (path.startsWith(STATIC) && PageFiles.has(path.substring(STATIC.length()))) {
            return (reply, report) -> file(exchange, path.substring(STATIC.length()));
        }
        return switch (path) {
            case "/" -> (reply, report) -> file(exchange, "index.html");
            case "/-/healthy" -> (reply, report) -> health(reply, Health.healthy(report, clock.get()));
            case "/-/ready" -> (reply, report) -> health(reply, Health.ready(report, clock.get()));
            case "/api/v1/vms" -> (reply, report) -> json(reply, Overview.of(report, clock.get()));
            case "/api/v1/host" -> (reply, report) -> json(reply, Detail.ofHost(report));
            case "/api/v1/departed" -> (reply, report) -> json(reply, DepartedList.of(report));
            case "/api/v1/hints" -> (reply, report) -> json(reply, HintsView.of(report, clock.get()));
            case "/api/v1/episodes" ->
                (reply, report) ->
                        episodes(reply, report, exchange.getRequestURI().getRawQuery());
            default -> null;
        };
    }

    private static void health(Reply reply, Health health) throws IOException {
        reply.text(health.status(), health.line());
    }

    private static void vm(Reply reply, Report report, String key) throws IOException {
        List<VmReport> found = Identity.called(
                key, report.vms(), vm -> Identity.of(vm.reading().definition()));
        if (found.size() == 1) {
            json(reply, Detail.ofVm(report, found.get(0)));
        } else {
            reply.text(404, "No single VM has that name or UUID. /api/v1/vms lists them all.");
        }
    }

    private static void episode(Reply reply, Report report, String id) throws IOException {
        Optional<Episode> found = report.episodes().stream()
                .filter(episode -> episode.id().toString().equalsIgnoreCase(id))
                .findFirst();
        if (found.isPresent()) {
            json(reply, EpisodeView.withChart(found.get()));
        } else {
            reply.text(404, "No episode with that ID is kept. /api/v1/episodes lists them all.");
        }
    }

    private static void episodes(Reply reply, Report report, @Nullable String rawQuery) throws IOException {
        try {
            json(reply, EpisodeList.of(report, rawQuery));
        } catch (BadInputException refused) {
            reply.text(400, String.valueOf(refused.getMessage()));
        }
    }

    private static void json(Reply reply, Object answer) throws IOException {
        reply.stream(JSON, out -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            try {
                Json.GSON.toJson(answer, text);
            } catch (JsonIOException clientLeft) {
                throw new IOException(clientLeft);
            }
            text.append('\n').flush();
        });
    }

    private static void file(HttpExchange exchange, String name) throws IOException {
        // Added, and not set: a policy from the web file holds beside ours.
        exchange.getResponseHeaders().add("Content-Security-Policy", CONTENT_SECURITY_POLICY);
        new Reply(exchange)
                .bytes(200, PageFiles.contentType(name), PageFiles.text(name).getBytes(UTF_8));
    }
}
