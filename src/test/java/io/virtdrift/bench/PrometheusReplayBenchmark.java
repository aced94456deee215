package io.virtdrift.bench;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.source.demo.SimulatedHost;
import io.virtdrift.testing.Backfill;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.PrometheusServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Times the built {@code replay} on one VM's week in a real Prometheus, scraped every 15 s. */
public final class PrometheusReplayBenchmark {
    private static final int WEEK_SECONDS = 7 * 86_400;
    private static final int BALANCER_VM = 1;

    private PrometheusReplayBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Path dir = Files.createTempDirectory("replay-benchmark");
        try {
            backfill(dir);
            try (PrometheusServer prometheus = PrometheusServer.start(dir, "{}")) {
                System.out.printf("| Span | Samples | Seconds |%n|---|---|---|%n");
                for (String since : List.of("1h", "1d", "7d")) {
                    long started = System.nanoTime();
                    String rows = Child.run(
                            "bin/virtdrift",
                            "replay",
                            "--prometheus.url=" + prometheus.url(),
                            "--domain=web",
                            "--since=" + since);
                    System.out.printf(
                            Locale.ROOT,
                            "| %s | %,d | %.1f |%n",
                            since,
                            rows.lines().count() - 1,
                            (System.nanoTime() - started) / 1e9);
                }
            }
        } finally {
            Child.run("rm", "-r", dir);
        }
    }

    private static void backfill(Path dir) throws IOException {
        Moment launch = new Moment(
                0,
                Instant.now()
                        .truncatedTo(ChronoUnit.SECONDS)
                        .minus(Duration.ofDays(7))
                        .toEpochMilli());
        SimulatedHost host =
                new SimulatedHost(BALANCER_VM + 1, 1, Duration.ofSeconds(15), Duration.ofMinutes(15), launch);
        Backfill past = new Backfill(dir);
        for (int seconds = 0; seconds < WEEK_SECONDS; seconds += 15) {
            past.scrape(
                    "host",
                    "web",
                    host.read(launch.plusSeconds(seconds)).vms().get(BALANCER_VM),
                    VmInfo.RUNNING,
                    false);
        }
        past.load();
    }
}
