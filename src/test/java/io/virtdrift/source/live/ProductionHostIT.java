package io.virtdrift.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Scrape;
import io.virtdrift.testing.Spinner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What production hosts have and a plain lab does not: hooks, full pools, foreign pinning, balloons and pauses. */
final class ProductionHostIT {
    private static final String STATE = "virtdrift_domain_state_info";

    private static Lab lab;
    private static DaemonProcess daemon;

    @BeforeAll
    static void start(@TempDir Path state) {
        lab = Lab.start();
        lab.stopLibvirtd();
        Child.run(
                "install",
                "-D",
                lab.file(
                        "#!/bin/sh\n[ \"$1 $2\" != 'hooked start' ] || until [ -e /run/lab/go-on ]; do sleep 0.2; done\n"),
                "/etc/libvirt/hooks/qemu");
        lab.startLibvirtd();
        daemon = DaemonProcess.run(state, "--sample.interval=1s", "--detector.warm-up=3s", "--libvirt.timeout=2s");
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(daemon).ifPresent(DaemonProcess::close);
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    @AfterEach
    void destroyVms() {
        lab.virsh("list", "--name").lines().forEach(vm -> lab.virsh("destroy", vm));
    }

    private static void awaitWatch(String vm, String watch) {
        daemon.awaitValue(one -> one == 1, STATE, "domain", vm, "watch", watch);
    }

    @Test
    void aSlowHookIsSaidToMakeTheListOld() {
        lab.halted("paused", "untouched");
        awaitWatch("paused", "scored");
        try (Child starting =
                Child.start("virsh", "--connect=qemu:///system", "create", lab.file(lab.haltedXml("hooked", "")))) {
            try {
                daemon.awaitValue(success -> success == 0, "virtdrift_collector_success", "collector", "domains");
                lab.virsh("suspend", "paused");
                awaitWatch("paused", "unobservable");
                Scrape scrape = daemon.scrape();
                assertThat(scrape.value(STATE, "domain", "untouched", "watch", "scored"))
                        .isOne();
                assertThat(scrape.value("virtdrift_collector_age_seconds", "collector", "domains"))
                        .isGreaterThan(2);
                assertThat(Http.get(daemon.url("/api/v1/vms")).body()).contains("slow hook");
            } finally {
                Child.run("touch", "/run/lab/go-on");
                starting.awaitExit(Duration.ofSeconds(30));
            }
        }
        awaitWatch("paused", "paused");
        await().untilAsserted(() -> assertThat(daemon.scrape().find("virtdrift_collector_success"))
                .hasSize(5)
                .allMatch(collector -> collector.value() == 1));
        assertThat(daemon.log()).doesNotContain("\"paused\" does not answer");
    }

    @Test
    void aPauseOfTheDaemonOrOfLibvirtdBlamesNoVm() {
        Spinner.start(lab, "healthy");
        for (long paused : List.of(daemon.child().pid(), lab.libvirtdPid())) {
            awaitWatch("healthy", "scored");
            Child.run("sh", "-c", "kill -STOP %1$d; sleep 6; kill -CONT %1$d".formatted(paused));
            double resumed = System.currentTimeMillis() / 1e3;
            daemon.awaitValue(
                    sampled -> sampled > resumed + 1, "virtdrift_last_sample_timestamp_seconds", "domain", "healthy");
        }
        assertThat(daemon.log()).doesNotContain("\"healthy\" does not answer");
    }

    @Test
    void aPoolThatFillsShowsItWithoutARefresh() {
        Path folder = lab.dir().resolve("pool");
        Child.run("mount", "--mkdir", "-t", "tmpfs", "-o", "size=100m", "pool", folder);
        lab.virsh("pool-create-as", "filling", "dir", "--target", folder);
        Child.run("fallocate", "--length=99MiB", folder.resolve("volume"));
        daemon.awaitValue(
                bytes -> bytes == 99 << 20, "libvirt_storage_pool_allocation_bytes", "storage_pool", "filling");
        assertThat(lab.virsh("pool-info", "--bytes", "filling")).containsPattern("Allocation: +0\n");
    }

    @Test
    void blameFollowsPinsThatLibvirtDoesNotKnowOf() {
        List<String> vms = List.of("victim", "culprit", "elsewhere");
        Spinner.start(lab, "victim");
        List<Guest> guests = lab.boot("culprit", "elsewhere");
        vms.forEach(vm -> Child.run(
                "taskset", "--all-tasks", "--cpu-list", "--pid", vm.equals("elsewhere") ? 1 : 0, lab.qemuPid(vm)));
        // Their usual load is learned once they are idle.
        double samples = daemon.scrape().of("culprit", "virtdrift_model_samples_total");
        daemon.awaitValue(now -> now > samples + 10, "virtdrift_model_samples_total", "domain", "culprit");
        guests.forEach(Guest::spin);
        daemon.awaitValue(blame -> blame > 0.5, "virtdrift_steal_suspect_ratio", "domain", "culprit");
        assertThat(Http.get(daemon.url("/api/v1/vms/victim")).body())
                .contains("culprit")
                .doesNotContain("elsewhere");
    }

    @Test
    void aBalloonIsNeitherALeakNorAResizeAndARebootWarmsUp() {
        List<Guest> guests = List.of(
                lab.launch("plain", ""),
                lab.launch("deflating", "", xml -> xml.replace("<memballoon ", "<memballoon autodeflate='on' ")));
        guests.forEach(Guest::awaitBoot);
        awaitWatch("plain", "scored");
        guests.forEach(guest -> lab.virsh("setmem", guest.uuid(), "110M", "--live"));
        await().atMost(Duration.ofSeconds(30)).during(Duration.ofSeconds(3)).until(daemon::scrape, scrape -> {
            assertThat(scrape.value(STATE, "domain", "plain", "watch", "scored"))
                    .as("a balloon is no resize")
                    .isOne();
            return scrape.find("libvirt_domain_memory_stats_current_balloon_bytes").stream()
                            .allMatch(balloon -> balloon.value() == 110 << 20)
                    && Math.abs(scrape.of("plain", "libvirt_domain_memory_stats_used_percent")
                                    - scrape.of("deflating", "libvirt_domain_memory_stats_used_percent"))
                            < 5;
        });
        assertThat(daemon.scrape().of("plain", "virtdrift_guest_report_age_seconds"))
                .isLessThan(3);

        guests.get(0).start("sleep 0.5; reboot -f");
        guests.get(1).start("sleep 0.5; halt -f -n");
        awaitWatch("plain", "warming_up");
        daemon.awaitValue(age -> age > 8, "virtdrift_guest_report_age_seconds", "domain", "deflating");
        assertThat(daemon.scrape().find("virtdrift_guest_reboots_total"))
                .extracting(vm -> vm.labels().get("domain"), Scrape.Series::value)
                .containsExactly(tuple("deflating", 0.0), tuple("plain", 1.0));
    }

    @Test
    void aPortThatTheKernelLacksCostsTheOthersNothing() {
        lab.create(Lab.adding(
                        "<interface type='user'><target dev='elsewhere0'/><model type='virtio'/><rom enabled='no'/></interface>")
                .apply(lab.haltedXml("mixed", "")));
        daemon.awaitValue(one -> one == 1, "libvirt_domain_interface_stats_info", "target_device", "elsewhere0");
        Child.signal("STOP", lab.qemuPid("mixed"));
        try {
            awaitWatch("mixed", "unobservable");
            assertThat(daemon.scrape().find("libvirt_domain_interface_stats_receive_packets_total", "domain", "mixed"))
                    .hasSize(1);
        } finally {
            Child.signal("CONT", lab.qemuPid("mixed"));
        }
    }
}
