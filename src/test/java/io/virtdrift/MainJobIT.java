package io.virtdrift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.PrometheusServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole product, with nothing mocked: real guests, libvirtd, the daemon and Prometheus. */
final class MainJobIT {
    @Test
    void prometheusShowsWhichGuestIsWrongAndWhy(@TempDir Path dir) {
        try (Lab lab = Lab.start()) {
            List<Guest> guests = lab.boot("spinner", "bystander");
            try (DaemonProcess daemon = DaemonProcess.run(
                            dir.resolve("state"),
                            "--sample.interval=1s",
                            "--detector.warm-up=60s",
                            "--fleet.nodes=20",
                            "--fleet.available=16");
                    PrometheusServer prometheus =
                            PrometheusServer.scraping(dir.resolve("prometheus"), List.of(daemon.port()))) {
                await().atMost(Duration.ofSeconds(30))
                        .until(() ->
                                prometheus.query("virtdrift_model_ready == 0").size() == 2);
                assertThat(prometheus.query("virtdrift_anomaly_score"))
                        .as("warm-up is silent")
                        .isEmpty();
                await().atMost(Duration.ofSeconds(90))
                        .until(() ->
                                prometheus.query("virtdrift_model_ready == 1").size() == 2);

                guests.get(0).spin();
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(prometheus.query(
                                        "virtdrift_anomaly_cause_info and on (domain) virtdrift_anomalous == 1"))
                                .singleElement()
                                .satisfies(cause -> assertThat(cause.labels())
                                        .containsEntry("domain", "spinner")
                                        .containsEntry("metric", "cpu_usage_ratio")));
                assertThat(prometheus.value("virtdrift_anomaly_episodes_total{domain='bystander'}"))
                        .as(daemon::log)
                        .isZero();
                assertThat(prometheus.value("sum(virtdrift_bursts_total)")).isZero();
                assertThat(daemon.log()).containsOnlyOnce("VM \"spinner\" is anomalous: CPU use");

                guests.get(0).stopLoads();
                guests.get(1).floodNic();
                await().atMost(Duration.ofSeconds(20))
                        .until(() -> prometheus.value(
                                        "virtdrift_bursting{domain='bystander'} * on () virtdrift_host_bursting")
                                == 1);
                assertThat(prometheus.value("virtdrift_burst_index{domain='bystander'}"))
                        .isGreaterThan(1);
                assertThat(prometheus.value("virtdrift_bursts_total{domain='spinner'}"))
                        .isZero();

                assertThat(prometheus.query("virtdrift_hint_candidates"))
                        .hasSize(2)
                        .allSatisfy(k -> assertThat(k.value()).isBetween(1.0, 16.0));
                assertThat(prometheus.query("virtdrift_host_anomaly_score")).hasSize(1);
                assertThat(daemon.child().stop()).isZero();
            }
        }
    }
}
