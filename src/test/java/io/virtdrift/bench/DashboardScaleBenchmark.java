package io.virtdrift.bench;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.monitoring.DemoFleet;
import io.virtdrift.monitoring.PanelQuery;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Times the dashboards' queries, the rules and {@code status --fleet} on hosts of 50 VMs. The arguments are the minutes to scrape first, and the hosts. */
public final class DashboardScaleBenchmark {

    private static final Duration INTERVAL = Duration.ofSeconds(60);

    private DashboardScaleBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Duration range = Duration.ofMinutes(arguments.length > 0 ? Long.parseLong(arguments[0]) : 30);
        int hosts = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 200;
        Path dir = Files.createTempDirectory("virtdrift-dashboards");
        try (DaemonProcess demo = DaemonProcess.start("demo", Http.freePort(), dir, "--vms=50");
                PrometheusServer prometheus = DemoFleet.scrape(dir, demo, hosts, INTERVAL, Map.of())) {
            System.err.println("Scraping for " + range.toMinutes() + " minutes at " + prometheus.url());
            Thread.sleep(range.toMillis());
            System.out.printf(
                    "%.0f VMs, %.0f series%n",
                    prometheus.value("count(virtdrift_domain_state_info)"),
                    prometheus.value("sum(scrape_samples_scraped)"));
            PanelQuery.all().stream()
                    .collect(Collectors.groupingBy(PanelQuery::dashboard, TreeMap::new, Collectors.toList()))
                    .forEach((dashboard, queries) -> time(prometheus, dashboard, queries, range));
            printRuleTimes(prometheus);
            timeFleetStatus(prometheus);
        } finally {
            Child.run("rm", "-r", dir);
        }
    }

    /** The dashboards of a host and a VM as a link opens them, and the others on all hosts. */
    private static void time(PrometheusServer prometheus, String dashboard, List<PanelQuery> queries, Duration range) {
        String instance = dashboard.matches(".*-(host|vm)") ? "kvm1" : ".+";
        PanelQuery.View view = new PanelQuery.View(instance, "instance-00001a40", "", range, INTERVAL);
        TreeMap<Long, PanelQuery> byNanos = new TreeMap<>();
        int mostSeries = 0;
        for (PanelQuery query : queries) {
            long start = System.nanoTime();
            mostSeries = Math.max(mostSeries, query.ask(prometheus, view).size());
            byNanos.put(System.nanoTime() - start, query);
        }
        System.out.printf(
                "%s: %d queries, %.2f s in all, at most %d series; the slowest is %s, %.2f s%n",
                dashboard,
                queries.size(),
                byNanos.keySet().stream().mapToLong(Long::longValue).sum() / 1e9,
                mostSeries,
                byNanos.lastEntry().getValue().panel(),
                byNanos.lastKey() / 1e9);
    }

    private static void timeFleetStatus(PrometheusServer prometheus) {
        String shown = "";
        for (int run = 0; run < 5; run++) {
            long start = System.nanoTime();
            shown = Child.run("bin/virtdrift", "status", "--fleet", "--prometheus.url=" + prometheus.url());
            System.out.printf("status --fleet: %.2f s%n", (System.nanoTime() - start) / 1e9);
        }
        System.out.print(shown);
    }

    private static void printRuleTimes(PrometheusServer prometheus) {
        System.out.printf("%.0f alerts are pending or firing%n", prometheus.value("count(ALERTS)"));
        JsonObject rules = JsonParser.parseString(
                        Http.get(prometheus.url() + "/api/v1/rules").body())
                .getAsJsonObject();
        for (JsonElement element : rules.getAsJsonObject("data").getAsJsonArray("groups")) {
            JsonObject group = element.getAsJsonObject();
            System.out.printf(
                    "%s: %.2f s for each evaluation%n",
                    group.get("name").getAsString(), group.get("evaluationTime").getAsDouble());
        }
    }
}
