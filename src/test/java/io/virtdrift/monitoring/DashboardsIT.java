package io.virtdrift.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import io.virtdrift.monitoring.PanelQuery.View;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Requires;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The dashboards' queries, against a real Prometheus that scrapes the demo. The order fills the wait for its faults. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("waiting")
final class DashboardsIT {
    private static final int HOSTS = 12;
    private static final String ODD_NAME = "a \"b\" `\\d+` (c|.*) {$job} 'é'/[";
    private static final Map<String, String> NEW_NAMES = Map.of(
            "instance-00001a40",
            ODD_NAME,
            "instance-00001a41",
            "web.1",
            "instance-00001a42",
            "web-1",
            "instance-00001a43",
            "web-1`");

    private static DaemonProcess demo;
    private static PrometheusServer prometheus;

    @BeforeAll
    static void scrapeTheDemo(@TempDir Path dir) {
        Requires.program("prometheus");
        demo = DaemonProcess.start("demo", Http.freePort(), dir, "--sample.interval=2s");
        prometheus = DemoFleet.scrape(dir, demo, HOSTS, Duration.ofSeconds(2), NEW_NAMES);
    }

    @AfterAll
    static void stop() {
        Stream.ofNullable(prometheus).forEach(PrometheusServer::close);
        Stream.ofNullable(demo).forEach(DaemonProcess::close);
    }

    @Test
    @Order(1)
    void theJsonFitsGrafanasSchemaAndTheLintersRules() {
        Path npm = Requires.program("npm");
        Requires.that(
                Files.exists(Path.of("src/grafana/node_modules")), "Grafana's schema is missing; bin/test fetches it");
        assertThat(Child.run(npm, "--offline", "--prefix=src/grafana", "test")).containsPattern("fail 0");
    }

    @Test
    @Order(2)
    void aNameSelectsItsOwnVmAndNoOther() {
        await().atMost(Duration.ofSeconds(30)).until(() -> prometheus.value("count(virtdrift_build_info)") == HOSTS);
        for (String name : NEW_NAMES.values()) {
            View view = view("kvm1", name, name.split("`", -1)[0].toUpperCase(Locale.ROOT));
            assertThat(labels("virtdrift-vm / Watch A", view, "domain")).containsExactly(name);
            assertThat(labels("virtdrift-fleet / Find a VM A", view, "domain"))
                    .contains(name)
                    .hasSizeLessThanOrEqualTo(2);
        }
        assertThat(labels("virtdrift-fleet / Find a VM A", view("kvm1", "", "web.1"), "domain"))
                .containsExactly("web.1");
    }

    @Test
    @Order(3)
    void graphsShowNovasNamesAndKeepVmsThatHaveNone() {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(labels("virtdrift-host / Trouble over time A", view("kvm1", "", ""), "vm"))
                                .contains(ODD_NAME + " db-1", "legacy-erp "));
    }

    @Test
    @Order(4)
    void everyQueryHasAResultAndEachTableComesOutWhole() {
        List<String> domains = labels("virtdrift-vm / $domain", view("kvm1", "", ""), "domain");
        List<PanelQuery> empty = new ArrayList<>(PanelQuery.all());
        assertThat(empty.stream().map(PanelQuery::dashboard).distinct()).hasSize(4);
        // The demo's noisy neighbour begins within its first minute.
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> {
                    empty.removeIf(query -> domains.stream()
                            .anyMatch(domain -> !query.ask(prometheus, view("kvm1", domain, ""))
                                    .isEmpty()));
                    assertThat(empty).isEmpty();
                });
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(Child.run(
                                Requires.program("node"),
                                "src/grafana/live/tables.js",
                                prometheus.url(),
                                "kvm1",
                                "web-1"))
                        .containsPattern("fail 0"));
    }

    @Test
    @Order(5)
    void noPanelGrowsWithTheFleet() {
        for (PanelQuery query : PanelQuery.all()) {
            assertThat(query.ask(prometheus, view(".+", ODD_NAME, "")))
                    .as("%s", query)
                    .hasSizeLessThanOrEqualTo(query.instant() ? 200 : 15);
        }
    }

    @Test
    @Order(6)
    void noRuleFailsOnTheDaemonsRealSeries() {
        assertThat(Http.get(prometheus.url() + "/api/v1/rules").body())
                .contains("\"health\":\"ok\"")
                .doesNotContain("\"health\":\"err\"", "error expanding template");
    }

    private static View view(String instance, String domain, String search) {
        return new View(instance, domain, search, Duration.ofMinutes(2), Duration.ofSeconds(2));
    }

    private static List<String> labels(String queryName, View view, String label) {
        return PanelQuery.all().stream()
                .filter(query -> query.toString().equals(queryName))
                .flatMap(query -> query.ask(prometheus, view).stream())
                .map((JsonObject series) -> series.get(label).getAsString())
                .toList();
    }
}
