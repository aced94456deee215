package io.virtdrift.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One query of a shipped dashboard, asked as Grafana asks it. {@code pieces} has the patterns of its hidden variables. */
public record PanelQuery(String dashboard, String panel, String promql, boolean instant, Map<String, String> pieces) {
    private static final Gson GSON = new Gson();
    private static final Pattern VARIABLE_QUERY = Pattern.compile("label_values\\((.*), (\\w+)\\)");

    /** What the viewer has chosen. The instance is a pattern; the domain and the search are plain text. */
    public record View(String instance, String domain, String search, Duration range, Duration step) {}

    private record Dashboard(String uid, List<Panel> panels, Templating templating) {}

    private record Templating(List<Variable> list) {}

    private record Variable(String name, String query, String regex) {}

    private record Panel(String title, List<Target> targets) {}

    private record Target(String refId, String expr, boolean instant) {}

    /** Those of the panels, and for each variable one that finds the same values. */
    public static List<PanelQuery> all() {
        List<PanelQuery> queries = new ArrayList<>();
        for (Path file : Shipped.filesIn("grafana-dashboards", ".json")) {
            Dashboard dashboard = GSON.fromJson(Shipped.text(file), Dashboard.class);
            Map<String, String> pieces = dashboard.templating().list().stream()
                    .filter(variable -> variable.regex() != null)
                    .collect(Collectors.toMap(Variable::name, Variable::regex));
            for (Variable variable : dashboard.templating().list()) {
                Matcher parts = VARIABLE_QUERY.matcher(variable.query());
                if (parts.matches()) {
                    String promql = "group by (%2$s) (%1$s)".formatted(parts.group(1), parts.group(2));
                    queries.add(new PanelQuery(dashboard.uid(), "$" + variable.name(), promql, true, Map.of()));
                }
            }
            for (Panel panel : dashboard.panels()) {
                for (Target target : Objects.requireNonNullElse(panel.targets(), List.<Target>of())) {
                    queries.add(new PanelQuery(
                            dashboard.uid(),
                            panel.title() + " " + target.refId(),
                            target.expr(),
                            target.instant(),
                            pieces));
                }
            }
        }
        return queries;
    }

    /** The labels of each series of the answer. */
    public List<JsonObject> ask(PrometheusServer prometheus, View view) {
        String query = promql.replace("$job", ".+")
                .replace("$instance", view.instance())
                .replace("$__rate_interval", view.step().multipliedBy(4).toSeconds() + "s")
                .replace("$__range", view.range().toSeconds() + "s")
                .replace("${search:regex}", regexFormat(view.search()));
        for (Map.Entry<String, String> piece : pieces.entrySet()) {
            Matcher name = Pattern.compile(piece.getValue()
                            .replaceAll("^/|/$", "")
                            .replace("${domain:regex}", regexFormat(view.domain())))
                    .matcher(view.domain());
            query = query.replace("${" + piece.getKey() + ":regex}", name.find() ? regexFormat(name.group(1)) : "");
        }
        Instant now = Instant.now();
        String path = instant
                ? "query?"
                : "query_range?start=%s&end=%s&step=%d&"
                        .formatted(now.minus(view.range()), now, view.step().toSeconds());
        HttpResponse<String> response =
                Http.get(prometheus.url() + "/api/v1/" + path + "query=" + URLEncoder.encode(query, UTF_8));
        assertThat(response.statusCode()).as("%s: %s", this, response.body()).isEqualTo(200);
        return GSON
                .fromJson(response.body(), JsonObject.class)
                .getAsJsonObject("data")
                .getAsJsonArray("result")
                .asList()
                .stream()
                .map(series -> series.getAsJsonObject().getAsJsonObject("metric"))
                .toList();
    }

    @Override
    public String toString() {
        return dashboard + " / " + panel;
    }

    /** Grafana's {@code regex} format. */
    private static String regexFormat(String text) {
        return text.replaceAll("[\\\\^$*+?.()|\\[\\]{}/]", "\\\\$0");
    }
}
