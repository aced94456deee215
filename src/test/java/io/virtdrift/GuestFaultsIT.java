package io.virtdrift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Scrape;
import io.virtdrift.testing.Spinner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults in real guests. They take turns, because each needs most of a core. */
final class GuestFaultsIT {
    private static Lab lab;
    private static Map<String, Guest> guests;
    private static DaemonProcess daemon;

    @BeforeAll
    static void start(@TempDir Path state) {
        lab = Lab.start();
        guests = lab.boot("leaker", "writer", "flooder", "worker", "hog", "quiet").stream()
                .collect(Collectors.toMap(Guest::name, guest -> guest));
        guests.get("worker").start("ping -q -i 0.004 -s 1400 " + Lab.HOST_ADDRESS);
        daemon = DaemonProcess.run(state, "--sample.interval=1s", "--detector.warm-up=30s");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> daemon.scrape().find("virtdrift_anomaly_score").size() == guests.size());
    }

    @AfterAll
    static void quietGuestsRaisedNothing() {
        try (Lab closing = lab;
                DaemonProcess stopping = daemon) {
            if (daemon != null) {
                assertThat(daemon.scrape().of("quiet", "virtdrift_anomaly_episodes_total"))
                        .as(daemon::log)
                        .isZero();
            }
        }
    }

    private static void awaitCause(String guest, String metricPattern) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(daemon.scrape().find("virtdrift_anomaly_cause_info", "domain", guest))
                        .as(daemon::log)
                        .anyMatch(cause -> cause.labels().get("metric").matches(metricPattern)));
    }

    private static void assertCaught(String name, Consumer<Guest> fault, String metricPattern) {
        assertThat(daemon.scrape().of(name, "virtdrift_anomaly_episodes_total"))
                .as(daemon::log)
                .isZero();
        fault.accept(guests.get(name));
        try {
            awaitCause(name, metricPattern);
        } finally {
            guests.get(name).stopLoads();
        }
    }

    @Test
    void aMemoryLeakIsCaught() {
        assertCaught(
                "leaker",
                guest -> guest.start(
                        "for step in $(seq 40); do dd if=/dev/zero of=/tmp/$step bs=1M count=2; sleep 0.5; done"),
                "memory_used_ratio");
    }

    @Test
    void aDiskFloodIsCaught() {
        assertCaught(
                "writer",
                guest -> guest.start("while :; do dd if=/dev/zero of=/dev/vda bs=1M count=30 oflag=direct; done"),
                "disk_.*");
    }

    @Test
    void aPacketFloodIsCaught() {
        assertCaught("flooder", Guest::floodNic, "network_.*");
    }

    @Test
    void aHangIsCaught() {
        assertThat(daemon.scrape().of("worker", "virtdrift_anomalous"))
                .as(daemon::log)
                .isZero();
        // A kernel panic would spin. Halting is the silent kind of hang, and QEMU carries on.
        guests.get("worker").start("sleep 1; halt -f -n");
        awaitCause("worker", "network_.*|cpu_usage_ratio");
    }

    @Test
    void aSpinIsCaughtAndBlamedByTheVmThatSharesItsCore() {
        // A guest that is free to run on the hog's core loses a few percent there, for which the hog is rightly blamed.
        guests.values().forEach(guest -> guest.pinTo(guest.name().equals("hog") ? 0 : 1));
        Spinner.start(lab, "victim", 0);
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> daemon.scrape().of("victim", "virtdrift_model_samples_total") >= 5);
            guests.get("hog").spin();
            awaitCause("hog", "cpu_usage_ratio");
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                Scrape scrape = daemon.scrape();
                assertThat(scrape.of("victim", "virtdrift_cpu_steal_ratio")).isBetween(0.35, 0.65);
                assertThat(scrape.of("hog", "virtdrift_steal_suspect_ratio")).isGreaterThan(0.6);
                assertThat(scrape.of("victim", "virtdrift_steal_suspect_ratio")
                                + scrape.of("quiet", "virtdrift_steal_suspect_ratio"))
                        .isZero();
            });

            lab.virsh("vcpupin", "victim", 0, 1, "--live");
            lab.virsh("schedinfo", "victim", "--live", "vcpu_quota=20000");
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                Scrape scrape = daemon.scrape();

                assertThat(scrape.of("victim", "virtdrift_cpu_throttled_ratio")).isGreaterThan(0.6);
                assertThat(scrape.of("hog", "virtdrift_steal_suspect_ratio")).isZero();
            });
        } finally {
            lab.virsh("destroy", "victim");
            guests.get("hog").stopLoads();
            guests.values().forEach(Guest::unpin);
        }
    }
}
