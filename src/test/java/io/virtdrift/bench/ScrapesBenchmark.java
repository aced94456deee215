package io.virtdrift.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Scrapes real daemon processes. Arguments: the number of rounds (100), and the
 * seconds between them (1, so that each scrape meets a new report).
 */
public final class ScrapesBenchmark {
    private static final int WARM_UP_ROUNDS = 5;

    private ScrapesBenchmark() {}

    private static final class Target {
        private final String title;
        private final DemoDaemon daemon;
        private final boolean gzip;

        private final Timings latency = new Timings();
        private final Timings cpu = new Timings();
        private long bytes;

        Target(String title, DemoDaemon daemon, boolean gzip) {
            this.title = title;
            this.daemon = daemon;
            this.gzip = gzip;
        }

        void scrape(int round) throws Exception {
            if (round < 0) {
                daemon.fetch("/metrics", gzip);
            } else {
                double before = Footprint.cpuMillis(daemon.pid());
                bytes = latency.time(() -> daemon.fetch("/metrics", gzip));
                cpu.add(Math.round(1e6 * (Footprint.cpuMillis(daemon.pid()) - before)));
            }
        }

        void print() throws IOException {
            Footprint footprint = Footprint.of(daemon.pid());
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %.1f | %.1f | %.1f | %,d | %.0f | %.0f |%n",
                    title,
                    latency.count(),
                    latency.percentile(50),
                    latency.percentile(99),
                    cpu.percentile(50),
                    bytes / 1000,
                    footprint.rssMib(),
                    footprint.peakRssMib());
        }
    }

    public static void main(String[] arguments) throws Exception {
        int rounds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100;
        long roundMillis = 1000 * (arguments.length > 1 ? Long.parseLong(arguments[1]) : 1) + 10;
        List<Target> targets = new ArrayList<>();
        try {
            for (int vms : new int[] {100, 1000}) {
                Path dir =
                        Files.createTempDirectory(Path.of("target"), "scrapes").toAbsolutePath();
                DemoDaemon daemon = DemoDaemon.plain(vms, dir);
                targets.add(new Target(vms + " VMs, gzip", daemon, true));
                targets.add(new Target(vms + " VMs, plain", daemon, false));
                targets.add(new Target(vms + " VMs, gzip, TLS and a password", DemoDaemon.secured(vms, dir), true));
            }
            for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
                long start = System.nanoTime();
                for (Target target : targets) {
                    target.scrape(round);
                }
                Thread.sleep(Math.max(0, roundMillis - (System.nanoTime() - start) / 1_000_000));
            }
            System.out.println(
                    "| Scrape | Count | Median ms | p99 ms | CPU ms | kB | RSS MiB | Peak RSS MiB |\n|---|---|---|---|---|---|---|---|");
            for (Target target : targets) {
                target.print();
            }
        } finally {
            targets.forEach(target -> target.daemon.close());
        }
    }
}
