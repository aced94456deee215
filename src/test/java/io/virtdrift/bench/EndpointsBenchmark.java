package io.virtdrift.bench;

import static org.awaitility.Awaitility.await;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import io.virtdrift.testing.Browser;
import io.virtdrift.testing.Certificates;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Http;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Times each endpoint, the status page in Chromium and the {@code status} command, on small, usual and very large hosts. */
public final class EndpointsBenchmark {
    private static final List<Integer> SIZES = List.of(10, 100, 1000);
    private static final int REQUESTS = 21;
    private static final int LAUNCHES = 5;

    /** Notes when the first frame that holds the list and the detail has been drawn. */
    private static final String NOTE_FIRST_FRAME = """
            new MutationObserver((changes, observer) => {
              if (!document.querySelector("#detail h2") || !document.querySelector("#vms .vm")) return;
              observer.disconnect();
              requestAnimationFrame(() => setTimeout(() => (window.shownMillis = performance.now())));
            }).observe(document, {childList: true, subtree: true});
            """;

    private final Map<String, StringBuilder> rows = new LinkedHashMap<>();

    private EndpointsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        EndpointsBenchmark benchmark = new EndpointsBenchmark();
        try (Browser browser = Browser.start()) {
            browser.driver()
                    .executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", NOTE_FIRST_FRAME));
            for (int vms : SIZES) {
                Path dir = Files.createTempDirectory(Path.of("target"), "endpoints")
                        .toAbsolutePath();
                try (DemoDaemon daemon = DemoDaemon.plain(vms, dir)) {
                    benchmark.timePage(browser, daemon);
                    benchmark.timePaths(daemon);
                    benchmark.timeStatus("`status`", daemon);
                    benchmark.timeStatus("`status --json`", daemon, "--json");
                }
                try (DemoDaemon daemon = DemoDaemon.secured(vms, dir)) {
                    benchmark.timeSecuredStatus(daemon, dir);
                }
            }
        }
        System.out.println("| Median (worst), ms | 10 VMs | 100 VMs | 1,000 VMs |\n|---|---|---|---|");
        benchmark.rows.forEach((title, cells) -> System.out.println("| " + title + " |" + cells));
    }

    private void timePage(Browser browser, DemoDaemon daemon) {
        Timings timings = new Timings();
        for (int launch = 0; launch < LAUNCHES; launch++) {
            browser.open(daemon.process().url("/"));
            Object millis = await().atMost(Duration.ofSeconds(30))
                    .until(() -> browser.script("return window.shownMillis"), Objects::nonNull);
            timings.add(Math.round(((Number) millis).doubleValue() * 1e6));
        }
        browser.open("about:blank");
        note("The status page, drawn", timings);
    }

    private void timePaths(DemoDaemon daemon) throws Exception {
        JsonArray vms = JsonParser.parseString(
                        Http.get(daemon.process().url("/api/v1/vms")).body())
                .getAsJsonObject()
                .getAsJsonArray("vms");
        String name = vms.get(0).getAsJsonObject().get("name").getAsString();
        for (String path : List.of(
                "/api/v1/vms",
                "/api/v1/vms/NAME",
                "/api/v1/host",
                "/api/v1/episodes",
                "/api/v1/departed",
                "/api/v1/hints",
                "/-/ready",
                "/metrics",
                "/metrics?name[]=virtdrift_anomalous")) {
            Timings timings = new Timings();
            for (int request = 0; request < REQUESTS; request++) {
                timings.time(() ->
                        daemon.fetch(path.replace("NAME", name).replace("[]", "%5B%5D"), !path.equals("/metrics")));
            }
            note("`" + path + "`", timings);
        }
    }

    /** The daemon does not ask for the client's certificate, but reading its key is most of what that costs. */
    private void timeSecuredStatus(DemoDaemon daemon, Path dir) throws Exception {
        String webFile = "--web.config.file=" + dir.resolve("web.yml");
        String password = "--password-file=" + daemon.endpoint().passwordFile();
        Certificates.Issued client = new Certificates(dir, "clients").issue("client");
        timeStatus("`status`, TLS and a password", daemon, webFile, "--username=bench", password);
        timeStatus(
                "The same, with a client key to load",
                daemon,
                webFile,
                "--username=bench",
                password,
                "--cert-file=" + client.certificate(),
                "--key-file=" + client.key());
    }

    private void timeStatus(String title, DemoDaemon daemon, String... flags) throws Exception {
        Object[] command = Stream.concat(
                        Stream.of(
                                "bin/virtdrift",
                                "status",
                                "--config=conf/virtdrift.conf",
                                "--web.listen-address=127.0.0.1:"
                                        + daemon.process().port()),
                        Stream.of(flags))
                .toArray();
        Timings timings = new Timings();
        for (int launch = 0; launch < LAUNCHES; launch++) {
            timings.time(() -> Child.run(command));
        }
        note(title, timings);
    }

    private void note(String title, Timings timings) {
        rows.computeIfAbsent(title, first -> new StringBuilder())
                .append(String.format(Locale.ROOT, " %.1f (%.0f) |", timings.percentile(50), timings.percentile(100)));
    }
}
