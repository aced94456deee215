package io.virtdrift.source.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Scrape;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @TempDir
    Path dir;

    @Test
    void servesAMarkedHostThatCanBeReplayedAndKeepsNoState() {
        Path state = dir.resolve("state");
        try (DaemonProcess demo = DaemonProcess.start("demo", Http.freePort(), state, "--sample.interval=2s");
                PrometheusServer prometheus = PrometheusServer.scraping(dir, List.of(demo.port()))) {
            Scrape scrape = demo.scrape();
            assertThat(scrape.value("virtdrift_simulated")).isEqualTo(1);
            assertThat(scrape.find("virtdrift_anomaly_cause_info", "metric", "disk_latency_seconds"))
                    .hasSize(1);
            assertThat(scrape.series().stream()
                            .map(Scrape.Series::name)
                            .filter(name -> name.startsWith("libvirt_"))
                            .distinct())
                    .hasSize(67);

            await().atMost(Duration.ofSeconds(60))
                    .until(() -> prometheus.value("max(changes(virtdrift_last_sample_timestamp_seconds[5m]))") >= 4);
            Cli replay = Cli.run(
                    "replay",
                    "--prometheus.url",
                    prometheus.url(),
                    "--domain",
                    "web-2",
                    "--since",
                    "5m",
                    "--sample.interval=1s");
            assertThat(replay.out().lines().count()).as(replay.err()).isGreaterThan(2);

            assertThat(demo.child().stop()).isZero();
            assertThat(demo.log()).contains("SIMULATED");
            assertThat(state).doesNotExist();
        }
    }

    @Test
    void refusesASizeBeyondItsLimit() {
        assertThat(Cli.run("demo", "--vms", "0").err()).contains("from 1 to 4000");
    }
}
