package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Lab;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Runs the daemon against real libvirtd, sampling each second, while VMs come and go, libvirtd restarts and scrapes
 * arrive. It fails unless memory, threads and descriptors stay flat. Argument: the minutes to run (30).
 */
public final class EnduranceBenchmark {
    private static final int VMS = 20;
    private static final int SETTLING_MINUTES = 5;
    private static final int SECONDS_PER_NEW_VM = 10;
    private static final int MINUTES_PER_RESTART = 2;
    private static final double MOST_RSS_SPREAD = 1.05;

    /** The pool of libvirt calls grows for a minute when calls queue. */
    private static final int MOST_EXTRA_THREADS = 7;

    private EnduranceBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int minutes = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 30;
        List<Footprint> settled = new ArrayList<>();
        try (Lab lab = Lab.start();
                DaemonProcess daemon = DaemonProcess.run(
                        lab.dir().resolve("state"), "--sample.interval=1s", "--detector.warm-up=60s")) {
            lab.boot("linux");
            lab.virsh("pool-create-as", "images", "dir", "--target", lab.dir());
            IntStream.range(0, VMS).forEach(number -> lab.halted("vm" + number));
            int oldest = 0;
            long start = System.nanoTime();
            for (int second = 1; second <= 60 * minutes; second++) {
                TimeUnit.NANOSECONDS.sleep(start + second * 1_000_000_000L - System.nanoTime());
                assertThat(daemon.scrape().value("virtdrift_host_cpus")).isPositive();
                if (second % SECONDS_PER_NEW_VM == 1) {
                    lab.virsh("destroy", "vm" + oldest);
                    lab.halted("vm" + (VMS + oldest++));
                }
                if (second % (60 * MINUTES_PER_RESTART) == 15) {
                    lab.stopLibvirtd();
                    lab.startLibvirtd();
                }
                if (second % 60 == 0) {
                    Footprint now = Footprint.of(daemon.child().pid());
                    System.out.printf(
                            "minute %2d: %.1f MiB, %d threads, %d descriptors%n",
                            second / 60, now.rssMib(), now.threads(), now.descriptors());
                    assertThat(daemon.scrape().find("libvirt_domain_timed_out"))
                            .hasSize(VMS + 1)
                            .allMatch(series -> series.value() == 0);
                    if (second >= 60 * SETTLING_MINUTES) {
                        settled.add(now);
                    }
                }
            }
            System.out.printf(
                    "%d VMs came and went; the log has %d lines%n",
                    oldest, daemon.log().lines().count());
        }
        var rss = settled.stream().mapToDouble(Footprint::rssMib).summaryStatistics();
        System.out.printf("RSS from minute %d on: %.1f to %.1f MiB%n", SETTLING_MINUTES, rss.getMin(), rss.getMax());
        assertThat(rss.getMax() / rss.getMin()).isLessThanOrEqualTo(MOST_RSS_SPREAD);
        assertThat(settled)
                .allMatch(now -> now.threads() <= settled.get(0).threads() + MOST_EXTRA_THREADS
                        && now.descriptors() <= settled.get(0).descriptors() + 3 * MOST_EXTRA_THREADS);
    }
}
