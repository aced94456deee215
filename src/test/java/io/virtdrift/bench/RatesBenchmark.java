package io.virtdrift.bench;

import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Scrape;

/**
 * How far {@code rate(...[5m])} is from the truth at 15 s and 60 s scrapes, on default settings. Libvirt's own limits
 * hold a real guest's disk and CPU at known rates.
 */
public final class RatesBenchmark {
    private static final int BYTES_PER_SECOND = 1_000_000;
    private static final int WINDOW_SECONDS = 330;
    private static final int QUERIES = 60;

    private RatesBenchmark() {}

    public static void main(String[] arguments) throws InterruptedException {
        try (Lab lab = Lab.start()) {
            Guest guest = lab.boot("steady").get(0);
            lab.virsh("blkdeviotune", "steady", "vda", "--live", "--write-bytes-sec", BYTES_PER_SECOND);
            guest.start("while :; do dd if=/dev/zero of=/dev/vda bs=128k count=200 oflag=direct; done");
            guest.spin();
            lab.virsh("schedinfo", "steady", "--live", "vcpu_quota=20000");
            try (DaemonProcess daemon = DaemonProcess.run(lab.dir().resolve("state"));
                    PrometheusServer prometheus =
                            PrometheusServer.start(lab.dir().resolve("prometheus"), """
                            scrape_configs:
                              - {job_name: 15s, scrape_interval: 15s, static_configs: [{targets: ['127.0.0.1:%1$d']}]}
                              - {job_name: 60s, scrape_interval: 60s, static_configs: [{targets: ['127.0.0.1:%1$d']}]}
                            """.formatted(daemon.port()))) {
                Thread.sleep(1000L * (60 + WINDOW_SECONDS + 5 * QUERIES));
                printWorstError(prometheus, "libvirt_domain_block_stats_write_bytes_total", BYTES_PER_SECOND);
                printWorstError(prometheus, "libvirt_domain_vcpu_time_seconds_total", 0.2);
            }
        }
    }

    private static void printWorstError(PrometheusServer prometheus, String counter, double truth) {
        for (Scrape.Series job : prometheus.query(
                "max_over_time(abs(rate(%s[5m]) / %s - 1)[%ds:5s])".formatted(counter, truth, 5 * QUERIES))) {
            System.out.printf(
                    "%s at %s scrapes: at worst %.1f%% off%n",
                    counter, job.labels().get("job"), 100 * job.value());
        }
    }
}
