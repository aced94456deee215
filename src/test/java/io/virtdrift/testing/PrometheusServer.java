package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A real Prometheus on a loopback port. Its data is in {@code data} under the folder that it is given. */
public record PrometheusServer(Child child, int port) implements AutoCloseable {
    /** Scrapes these loopback ports each second, as the job {@code virtdrift}, and evaluates these rule files. */
    public static PrometheusServer scraping(Path dir, List<Integer> ports, Path... ruleFiles) {
        return start(dir, """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: %s
                scrape_configs: [{job_name: virtdrift, static_configs: [{targets: %s}]}]
                """.formatted(
                        Arrays.stream(ruleFiles)
                                .map(file -> "'" + file.toAbsolutePath() + "'")
                                .toList(),
                        ports.stream().map(port -> "'127.0.0.1:" + port + "'").toList()));
    }

    public static PrometheusServer start(Path dir, String configuration, String... flags) {
        Path program = Requires.program("prometheus");
        int port = Http.freePort();
        try {
            Path file = Files.writeString(Files.createDirectories(dir).resolve("prometheus.yml"), configuration);
            List<Object> command = new ArrayList<>(List.of(
                    program,
                    "--config.file=" + file,
                    "--storage.tsdb.path=" + dir.resolve("data"),
                    "--web.listen-address=127.0.0.1:" + port));
            command.addAll(List.of(flags));
            PrometheusServer server = new PrometheusServer(Child.start(Map.of(), command), port);
            Http.awaitOk(server.url() + "/-/ready", server.child);
            return server;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** An instant query that must be valid. */
    public List<Scrape.Series> query(String promql) {
        HttpResponse<String> response = Http.get(url() + "/api/v1/query?query=" + URLEncoder.encode(promql, UTF_8));
        assertThat(response.statusCode()).as("%s: %s", promql, response.body()).isEqualTo(200);
        List<Scrape.Series> found = new ArrayList<>();
        for (JsonElement result : JsonParser.parseString(response.body())
                .getAsJsonObject()
                .getAsJsonObject("data")
                .getAsJsonArray("result")) {
            Map<String, String> labels = new TreeMap<>();
            result.getAsJsonObject()
                    .getAsJsonObject("metric")
                    .asMap()
                    .forEach((name, value) -> labels.put(name, value.getAsString()));
            String value =
                    result.getAsJsonObject().getAsJsonArray("value").get(1).getAsString();
            found.add(new Scrape.Series(
                    labels.getOrDefault("__name__", ""), labels, Double.parseDouble(value.replace("Inf", "Infinity"))));
        }
        return found;
    }

    /** The first result's value, or NaN. */
    public double value(String promql) {
        return query(promql).stream()
                .mapToDouble(Scrape.Series::value)
                .findFirst()
                .orElse(Double.NaN);
    }

    @Override
    public void close() {
        child.close();
    }
}
