package io.virtdrift.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.reading.FleetReading;
import io.virtdrift.source.live.host.HostName;
import io.virtdrift.support.Clocks;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.Scrape;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several daemons, and a real Prometheus with the shipped rules. */
@Tag("waiting")
final class FleetIT {
    private static final Path RULES = Path.of("conf/prometheus/fleet.rules.yml").toAbsolutePath();

    /** Libvirt's own driver for tests, which needs no libvirtd. */
    private static final String MOCK_HOST = "--libvirt.uri=test:///default";

    @TempDir
    private Path dir;

    @Test
    void agentsAndPickSeeTheFleetAndFallBackWhenPrometheusHangs() {
        int[] ports = {Http.freePort(), Http.freePort(), Http.freePort()};
        try (PrometheusServer prometheus = PrometheusServer.start(
                        dir.resolve("prometheus"), """
                        global: {scrape_interval: 1s, evaluation_interval: 1s}
                        rule_files: ['%s']
                        scrape_configs:
                          - job_name: kvm
                            static_configs:
                              - {targets: ['127.0.0.1:%s'], labels: {instance: 'kvm-a:9177', zone: east}}
                              - {targets: ['127.0.0.1:%s'], labels: {instance: 'kvm-b:9177', zone: west}}
                              - {targets: ['127.0.0.1:%s'], labels: {instance: 'broken:9177', zone: north}}
                        """.formatted(RULES, ports[0], ports[1], ports[2]));
                DaemonProcess second = DaemonProcess.start("run", ports[1], dir.resolve("b"), MOCK_HOST);
                DaemonProcess broken = DaemonProcess.start(
                        "run", ports[2], dir.resolve("state"), "--libvirt.uri=" + dir.resolve("no-socket"))) {
            String url = "--prometheus.url=" + prometheus.url();
            soon().until(() -> prometheus.value("sum(up)") == 2);
            try (DaemonProcess first = DaemonProcess.start(
                    "run", ports[0], dir.resolve("a"), MOCK_HOST, url, "--prometheus.timeout=2s", "--fleet.nodes=40")) {
                soon().untilAsserted(() -> assertHints(first, "prometheus", "fleet", 3, 2));
                assertThat(broken.scrape().value("virtdrift_hint_host_available"))
                        .isZero();
                assertThat(IntStream.range(0, 20)
                                .mapToObj(seed ->
                                        Cli.run("pick", url, "--seed=" + seed).out()))
                        .isSubsetOf("kvm-a\n", "kvm-b\n");
                assertThat(Child.run("bin/virtdrift", "pick", url, "--where=zone=west"))
                        .isEqualTo("kvm-b\n");
                assertThat(Cli.run("pick", url, "--label=hostname").out()).isEqualTo(HostName.read() + "\n");
                assertFails(
                        Cli.run("pick", url, "--where=zone=north"), "no host can take a VM: broken has lost libvirt");

                second.child().stop();
                soon().untilAsserted(() -> assertHints(first, "prometheus", "fleet", 3, 1));
                assertThat(Cli.run("pick", url).out()).isEqualTo("kvm-a\n");

                Child.signal("STOP", prometheus.child().pid());
                try {
                    assertFails(Cli.run("pick", url, "--prometheus.timeout=500ms"), "did not answer within");
                    soon().untilAsserted(() -> assertHints(first, "settings", "host", 40, 40));
                } finally {
                    Child.signal("CONT", prometheus.child().pid());
                }
                soon().untilAsserted(() -> assertHints(first, "prometheus", "fleet", 3, 1));
                assertThat(first.log()).contains("No fleet figures", "The fleet figures come from Prometheus now.");
            }
        }
    }

    @Test
    void aReloadDrainsTheHostEvenUnderNohup() throws IOException {
        Path settings = Files.writeString(dir.resolve("virtdrift.conf"), "");
        try (DaemonProcess daemon =
                DaemonProcess.runUnderNohup(dir.resolve("state"), MOCK_HOST, "--config=" + settings)) {
            daemon.awaitValue(available -> available == 1, "virtdrift_hint_host_available");

            Files.writeString(settings, "host.drained = true");
            Child.signal("HUP", daemon.child().pid());

            daemon.awaitValue(one -> one == 1, "virtdrift_hint_host_obstacle_info", "reason", "drained");
            assertThat(daemon.scrape().value("virtdrift_hint_host_available")).isZero();
            assertThat(daemon.log()).doesNotContain("only at a restart");
        }
    }

    @Test
    void oldFiguresThatPrometheusStillServesAreNotUsed() throws IOException {
        String samples = samples(200, "fleet:virtdrift_nodes:count 9", "fleet:virtdrift_available_nodes:count 7")
                + host("stale:9177", 200, 0.1);
        try (PrometheusServer prometheus = holding(samples);
                FleetPoller poller = FleetPoller.start(
                        new PrometheusClient(Endpoint.plain(URI.create(prometheus.url()), Duration.ofSeconds(30))),
                        "no_such_metric",
                        Clocks::now)) {
            assertThat(prometheus.value("fleet:virtdrift_nodes:count")).isEqualTo(9);
            FleetReading reading = soon().until(poller::latest, Objects::nonNull);
            assertThat(List.of(reading.nodes(), reading.available())).containsOnly(Double.NaN);
            assertThat(reading.starts()).isEmpty();
            assertFails(Cli.run("pick", "--prometheus.url=" + prometheus.url()), "no recent figures");
        }
    }

    @Test
    void ofSeveralRegionsFiguresOnlyThoseThatTheSelectorChoosesAreUsed() throws IOException {
        String samples = samples(
                5,
                "fleet:virtdrift_nodes:count{region=\"ap\"} 9",
                "fleet:virtdrift_nodes:count{region=\"eu\"} 20",
                "fleet:virtdrift_available_nodes:count{region=\"ap\"} 7",
                "fleet:virtdrift_available_nodes:count{region=\"eu\"} 18");
        try (PrometheusServer prometheus = holding(samples)) {
            for (Map.Entry<String, Double> nodes :
                    Map.of("", Double.NaN, "region=\"eu\",", 20.0).entrySet()) {
                Endpoint region = new Endpoint(
                        URI.create(prometheus.url()),
                        Duration.ofSeconds(30),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        new Endpoint.Scope("", "", nodes.getKey()));
                try (FleetPoller poller = FleetPoller.start(new PrometheusClient(region), null, Clocks::now)) {
                    assertThat(List.of(soon().until(poller::latest, Objects::nonNull)
                                    .nodes()))
                            .containsExactly(nodes.getValue());
                }
            }
        }
    }

    @Test
    void pickPrintsOnlyGoodHostsWithNamesThatAreSafeInAUri() throws IOException {
        StringBuilder samples = new StringBuilder(
                samples(5, "fleet:virtdrift_nodes:count 9", "fleet:virtdrift_available_nodes:count 7"));
        List<String> good = List.of("[2001:db8::1]", "192.0.2.7", "kvm-1.example.org", "kvm_2");
        good.forEach(name -> samples.append(host(name + ":9177", 5, 0.1)));
        List.of("-x:9177", "a/b?c=d", "two words", "me@there").forEach(name -> samples.append(host(name, 5, 0)));
        samples.append(host("overrun:9177", 5, 1))
                .append(samples(5, "virtdrift_hint_host_weight_ratio{instance=\"overrun:9177\"} 0.3"));
        try (PrometheusServer prometheus = holding(samples.toString());
                FleetPoller poller = FleetPoller.start(
                        new PrometheusClient(Endpoint.plain(URI.create(prometheus.url()), Duration.ofSeconds(30))),
                        "not ( valid",
                        Clocks::now)) {
            String url = "--prometheus.url=" + prometheus.url();
            assertThat(IntStream.range(0, 60)
                            .mapToObj(seed ->
                                    Cli.run("pick", url, "--seed=" + seed).out().strip()))
                    .hasSameElementsAs(good);
            assertThat(Cli.run("pick", url, "--explain").err())
                    .contains("me@there is left out", "of 5 available hosts, in calm", "ODDS");
            assertThat(soon().until(poller::latest, Objects::nonNull).available())
                    .as("a bad arrivals query fails alone")
                    .isEqualTo(7);
        }
    }

    private static String host(String instance, int ageSeconds, double busyRatio) {
        String labels = "{instance=\"" + instance + "\"} ";
        return samples(
                ageSeconds,
                "virtdrift_build_info" + labels + 1,
                "virtdrift_last_tick_timestamp_seconds" + labels
                        + (Instant.now().getEpochSecond() - ageSeconds),
                "virtdrift_hint_host_available" + labels + 1,
                "virtdrift_host_cpus" + labels + 32,
                "virtdrift_host_cpu_usage_ratio" + labels + busyRatio);
    }

    private static String samples(int ageSeconds, String... lines) {
        long time = Instant.now().getEpochSecond() - ageSeconds;
        return Stream.of(lines).map(line -> line + " " + time + "\n").collect(Collectors.joining());
    }

    private PrometheusServer holding(String samples) throws IOException {
        Path file = Files.writeString(dir.resolve("samples.om"), samples + "# EOF\n");
        Child.run(Requires.program("promtool"), "tsdb", "create-blocks-from", "openmetrics", file, dir.resolve("data"));
        return PrometheusServer.start(dir, "{}");
    }

    private static void assertHints(DaemonProcess daemon, String fleet, String arrivals, int nodes, int available) {
        Scrape scrape = daemon.scrape();
        assertThat(scrape.find("virtdrift_hint_source_info", "fleet", fleet, "arrivals", arrivals))
                .as(daemon::log)
                .hasSize(1);
        assertThat(scrape.value("virtdrift_hint_fleet_nodes")).isEqualTo(nodes);
        assertThat(scrape.value("virtdrift_hint_fleet_available_nodes")).isEqualTo(available);
        assertThat(scrape.value("virtdrift_hint_candidates_in_force")).isBetween(1.0, (double) available);
    }

    private static void assertFails(Cli pick, String message) {
        assertThat(pick.exitCode()).isOne();
        assertThat(pick.out()).isEmpty();
        assertThat(pick.err()).hasLineCount(1).contains(message);
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(250));
    }
}
