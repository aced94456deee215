package io.virtdrift.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Scrape;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daemon beside frozen QEMUs, a libvirtd that comes and goes, and VMs that change under it. */
final class NeverDarkIT {
    private static final List<String> VMS =
            IntStream.range(0, 10).mapToObj(number -> "vm" + number).toList();
    private static final Duration RECOVERY = Duration.ofSeconds(30);

    private static Lab lab;

    @TempDir
    Path state;

    @BeforeAll
    static void start() {
        lab = Lab.start();
        lab.halted(VMS.toArray(String[]::new));
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    private DaemonProcess daemon(boolean kernelReadings) {
        return DaemonProcess.run(
                state.resolve("kernel-" + kernelReadings),
                "--sample.interval=1s",
                "--libvirt.timeout=3s",
                "--detector.warm-up=2s",
                "--libvirt.kernel-readings=" + kernelReadings);
    }

    private static void awaitFresh(DaemonProcess daemon, List<String> vms) {
        double since = System.currentTimeMillis() / 1e3;
        await().atMost(RECOVERY).untilAsserted(() -> {
            Scrape scrape = daemon.scrape();
            assertThat(scrape.value("libvirt_up")).isOne();
            assertThat(vms)
                    .allMatch(vm -> scrape.of(vm, "virtdrift_last_sample_timestamp_seconds") > since
                            && scrape.of(vm, "libvirt_domain_timed_out") == 0
                            && scrape.of(vm, "virtdrift_model_ready") == 1);
        });
    }

    private static void awaitTimedOut(DaemonProcess daemon, List<String> vms) {
        await().atMost(RECOVERY)
                .until(
                        daemon::scrape,
                        scrape -> vms.stream().allMatch(vm -> scrape.of(vm, "libvirt_domain_timed_out") == 1));
    }

    private static void signal(String signal, List<String> vms) {
        vms.forEach(vm -> Child.signal(signal, lab.qemuPid(vm)));
    }

    /** Libvirtd's own count of its workers that are in a call. */
    private static int callsInLibvirtd() {
        Map<String, Integer> pool = Pattern.compile("(\\w+) *: (\\d+)")
                .matcher(Child.run("virt-admin", "--connect=libvirtd:///system", "server-threadpool-info", "libvirtd"))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> Integer.parseInt(row.group(2))));
        return pool.get("nWorkers") - pool.get("freeWorkers");
    }

    @Test
    void sixFrozenQemusCostOnlyTheirOwnReadings() {
        List<String> frozen = VMS.subList(0, 6);
        for (boolean kernelReadings : List.of(true, false)) {
            try (DaemonProcess daemon = daemon(kernelReadings)) {
                awaitFresh(daemon, VMS);
                signal("STOP", frozen);
                try {
                    double frozenAt = System.currentTimeMillis() / 1e3;
                    awaitTimedOut(daemon, frozen);
                    awaitFresh(daemon, VMS.subList(6, 10));
                    assertThat(daemon.scrape().of("vm0", "virtdrift_last_sample_timestamp_seconds"))
                            .isBetween(frozenAt - 5, frozenAt + 1);
                    assertThat(lab.virsh("list", "--name")).contains(VMS);
                    await().until(() -> daemon.log().contains("\"vm0\" does not answer"));
                    // The kernel shows that a call would hang; without it, each VM costs one.
                    await().until(NeverDarkIT::callsInLibvirtd, calls -> kernelReadings ? calls <= 1 : calls == 6);
                    assertThat(daemon.log()).doesNotContain("slow to list");
                } finally {
                    signal("CONT", frozen);
                }
                awaitFresh(daemon, VMS);
                assertThat(daemon.log())
                        .containsOnlyOnce("\"vm0\" does not answer")
                        .containsOnlyOnce("\"vm0\" answers again");
            }
        }
    }

    /** A process in a frozen cgroup looks merely asleep, so here the calls are made, and hang. */
    @Test
    void atMostEightCallsAreEverStuckAndTheKernelStillReadsEveryVm() {
        Path freezer = Path.of(
                Child.run("findmnt", "--noheadings", "--first-only", "--types=cgroup2", "--output=TARGET")
                        .strip(),
                "virtdrift-test-" + UUID.randomUUID());
        List<String> vms = VMS.stream().map(vm -> "frozen-" + vm).toList();
        lab.halted(vms.toArray(String[]::new));
        Child.run("mkdir", freezer);
        try (DaemonProcess daemon = daemon(true)) {
            vms.forEach(vm -> Child.run("sh", "-c", "echo " + lab.qemuPid(vm) + " >" + freezer + "/cgroup.procs"));
            awaitFresh(daemon, vms);
            Child.run("sh", "-c", "echo 1 >" + freezer + "/cgroup.freeze");
            awaitTimedOut(daemon, vms);
            await().during(Duration.ofSeconds(2))
                    .until(NeverDarkIT::callsInLibvirtd, calls -> calls >= 6 && calls <= 8);
            Scrape scrape = daemon.scrape();
            assertThat(Stream.concat(VMS.stream(), vms.stream()))
                    .allMatch(vm -> scrape.of(vm, "libvirt_domain_vcpu_time_seconds_total") > 0
                            && scrape.of(vm, "libvirt_domain_interface_stats_receive_packets_total") >= 0);
            Child.run("sh", "-c", "echo 0 >" + freezer + "/cgroup.freeze");
            awaitFresh(daemon, vms);
        } finally {
            vms.forEach(vm -> Child.signal("KILL", lab.qemuPid(vm)));
            await().atMost(RECOVERY).untilAsserted(() -> Child.run("rmdir", freezer));
            await().atMost(RECOVERY).until(() -> !lab.virsh("list").contains("frozen"));
        }
    }

    @Test
    void itRecoversWhenLibvirtdWasAbsentRestartedOrFrozen() {
        lab.stopLibvirtd();
        try (DaemonProcess daemon = daemon(true)) {
            await().atMost(RECOVERY).until(() -> daemon.log().contains("start libvirtd"));
            lab.startLibvirtd();
            awaitFresh(daemon, VMS);
            double samples = daemon.scrape().of("vm0", "virtdrift_model_samples_total");

            lab.virsh("define", lab.file(lab.haltedXml("spare", "")));
            daemon.awaitValue(one -> one == 1, "virtdrift_domain_state_info", "domain", "spare");
            lab.stopLibvirtd();
            await().atMost(RECOVERY).until(() -> daemon.scrape().value("libvirt_up") == 0);
            assertThat(Http.get(daemon.url("/api/v1/vms/spare")).body())
                    .as("it cannot have been started")
                    .contains("shut_off");
            assertThat(daemon.scrape().find("libvirt_domain_vcpu_time_seconds_total"))
                    .as("the kernel still has them")
                    .hasSize(10);
            lab.startLibvirtd();
            lab.virsh("undefine", "spare");
            awaitFresh(daemon, VMS);

            Child.signal("STOP", lab.libvirtdPid());
            try {
                await().atMost(RECOVERY).until(() -> daemon.scrape().value("libvirt_up") == 0);
                assertThat(Http.get(daemon.url("/-/healthy")).statusCode()).isEqualTo(200);
            } finally {
                Child.signal("CONT", lab.libvirtdPid());
            }
            awaitFresh(daemon, VMS);
            assertThat(daemon.scrape().of("vm0", "virtdrift_model_samples_total"))
                    .isGreaterThan(samples);
            assertThat(daemon.log()
                            .lines()
                            .filter(line -> !line.contains("The host "))
                            .toList())
                    .hasSizeLessThan(10);
        }
    }

    @Test
    void vmsThatChangeInMidReadingLeaveNoSpikeDuplicateOrStaleSeries() {
        String longName = "x".repeat(100);
        try (DaemonProcess daemon = daemon(true)) {
            awaitFresh(daemon, VMS);
            CompletableFuture<Void> changes = CompletableFuture.runAsync(() -> {
                lab.halted(longName + 1, longName + 2, "short-lived");
                lab.virsh("define", lab.file(lab.haltedXml("before", "")));
                lab.virsh("start", "before");
                lab.virsh("suspend", "vm1");
                lab.virsh("reset", "vm2");
                lab.virsh("attach-interface", "vm3", "bridge", "lab0", "--model=virtio", "--target=added0", "--live");
                await().atMost(RECOVERY).until(() -> daemon.scrape().of("before", "virtdrift_model_ready") == 1);
                lab.virsh("destroy", "short-lived");
                lab.virsh("destroy", "before");
                lab.virsh("domrename", "before", "after");
                lab.virsh("start", "after");
                lab.virsh("resume", "vm1");
                lab.virsh("define", lab.file(lab.haltedXml("broken", "").replace("/run/lab/", "/nonexistent/")));
                assertThat(Child.start("virsh", "--connect=qemu:///system", "start", "broken")
                                .awaitExit(RECOVERY))
                        .isOne();
            });
            // Each scrape is also checked for duplicates.
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(200))
                    .until(() -> {
                        assertThat(daemon.scrape().value("libvirt_up")).isOne();
                        return changes.isDone();
                    });
            changes.join();
            awaitFresh(daemon, List.of("after", "vm1", "vm2", "vm3", longName + 1, longName + 2));
            Scrape scrape = daemon.scrape();
            assertThat(scrape.series())
                    .extracting(series -> series.labels().get("domain"))
                    .contains("broken")
                    .doesNotContain("before", "short-lived");
            assertThat(scrape.find("libvirt_domain_interface_stats_receive_bytes_total", "domain", "vm3"))
                    .hasSize(2);
            assertThat(scrape.find("virtdrift_model_ready", "domain", "broken")).isEmpty();
            assertThat(scrape.find("virtdrift_bursts_total")).allMatch(series -> series.value() == 0);
            assertThat(List.of("vm1", "vm3", "after"))
                    .as(daemon::log)
                    .allMatch(vm -> scrape.of(vm, "virtdrift_anomaly_episodes_total") == 0);
            assertThat(daemon.log()).doesNotContain("ERROR", "short-lived", "broken");
        } finally {
            Child.run(
                    "sh",
                    "-c",
                    "virsh -c qemu:///system 'destroy after; undefine after; undefine broken; destroy %1$s1; destroy %1$s2'; true"
                            .formatted(longName));
        }
    }
}
