package io.virtdrift.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.monitoring.AlertPath.Alert;
import io.virtdrift.monitoring.AlertPath.Notification;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.NbdServer;
import io.virtdrift.testing.Spinner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Incidents in real guests, through the daemon, Prometheus and Alertmanager to a webhook. Each test requires its own
 * notifications and no other, so they take turns, and each removes its guests.
 */
final class IncidentsIT {
    private static final String ODD_NAME = "shop \"1\" \\ (a+b)";
    private static final String WRITE =
            "while :; do dd if=/dev/zero of=/dev/%s bs=4k count=%d oflag=direct; sleep 1; done";
    private static final String PING = "ping -q -i 0.5 " + Lab.HOST_ADDRESS;

    /** Real-mode code: report a panic to the pvpanic device at port 0x505, and halt. */
    private static final byte[] PANIC = HexFormat.of().parseHex("ba0505" + "b001" + "ee" + "faf4");

    private static Lab lab;
    private static DaemonProcess daemon;
    private static AlertPath path;
    private static Path settings;
    private int earlier;

    @BeforeAll
    static void start(@TempDir Path dir) throws IOException {
        lab = Lab.start();
        settings = Files.writeString(dir.resolve("virtdrift.conf"), "vms = [ { name = \"ci-*\", watch = false } ]");
        daemon = DaemonProcess.run(
                dir.resolve("state"), "--config=" + settings, "--sample.interval=1s", "--detector.warm-up=15s");
        path = new AlertPath(dir, List.of(daemon.port()));
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(path).ifPresent(AlertPath::close);
        Optional.ofNullable(daemon).ifPresent(DaemonProcess::close);
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    @BeforeEach
    void skipEarlierNotifications() {
        earlier = path.received().size();
    }

    @AfterEach
    void removeGuests() {
        lab.virsh("list", "--uuid").lines().forEach(vm -> lab.virsh("destroy", vm.strip()));
        lab.virsh("list", "--all", "--uuid").lines().forEach(vm -> lab.virsh("undefine", vm.strip()));
    }

    @Test
    void deathsAndAFillingPoolAreToldAndCleanEndsAreNot() throws IOException {
        Path pool = lab.dir().resolve("pool");
        Child.run("mount", "--mkdir", "-t", "tmpfs", "-o", "size=100m", "pool", pool);
        lab.virsh("pool-create-as", "images", "dir", "--target", pool);
        try (Child filler = Child.start(
                "sh",
                "-c",
                "for mib in $(seq 90); do fallocate --length=${mib}MiB $0/volume; sleep 0.65; done",
                pool)) {
            Stream.of("killed", "destroyed", "shut-down", "ci-1")
                    .forEach(vm -> startPersistent(vm, withNova(lab.haltedXml(vm, ""))));
            lab.halted("transient");
            daemon.awaitValue(
                    one -> one == 1, "virtdrift_domain_state_info", "domain", "transient", "state", "running");
            lab.virsh("destroy", "destroyed");
            Child.signal("TERM", lab.qemuPid("shut-down"));
            Stream.of("killed", "ci-1").forEach(vm -> Child.signal("KILL", lab.qemuPid(vm)));
            Alert killed = awaitFiring("pages: VirtdriftVmCrashed");
            assertThat(killed.labels())
                    .containsAllEntriesOf(Map.of(
                            "domain",
                            "killed",
                            "uuid",
                            lab.virsh("domuuid", "killed"),
                            "nova_name",
                            "web 7",
                            "project",
                            "retail"));
            assertThat(killed.annotations())
                    .containsEntry(
                            "summary", "killed (\"web 7\") on " + AlertPath.instance(daemon.port()) + ": crashed")
                    .containsEntry("description", "its QEMU process died.");
            assertThat(daemon.log()).contains("VM \"killed\" (\"web 7\"): crashed, its QEMU process died");

            startPersistent("panicked", Lab.adding("<panic model='isa'/>").apply(lab.bareXml("panicked", PANIC, "")));
            assertThat(awaitFiring("warnings: VirtdriftVmCrashed").annotations())
                    .containsEntry("description", "the guest panicked.");
            assertThat(daemon.order("accept", "web 7"))
                    .satisfies(
                            refusal -> assertThat(refusal.err()).contains("4 VMs are called web 7"),
                            refusal -> assertThat(refusal.exitCode()).isEqualTo(2));
            assertThat(daemon.order("accept", "panicked").out()).isEqualTo("Accepted panicked.\n");
            lab.virsh("start", "killed");
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(notifications())
                            .map(Notification::describe)
                            .contains("pages: all resolved", "warnings: all resolved"));

            Child.signal("KILL", lab.qemuPid("transient"));
            daemon.awaitValue(
                    one -> one == 1,
                    "virtdrift_condition_info",
                    "domain",
                    "transient",
                    "kind",
                    "crashed",
                    "severity",
                    "critical");
            assertThat(awaitFiring("warnings: VirtdriftPoolFilling")
                            .annotations()
                            .get("description"))
                    .matches("pool images is \\d\\d% used, and full in \\d+ s\\.");
            awaitFiring("pages: VirtdriftPoolFilling");
            assertFiring(
                    "pages: VirtdriftVmCrashed killed",
                    "warnings: VirtdriftVmCrashed panicked",
                    "pages: VirtdriftVmCrashed transient",
                    "warnings: VirtdriftPoolFilling",
                    "pages: VirtdriftPoolFilling");
            assertThat(daemon.order("accept", "transient").exitCode()).isZero();
            assertThat(daemon.scrape().find("virtdrift_domain_state_info", "domain", "transient"))
                    .isEmpty();
        } finally {
            lab.virsh("pool-destroy", "images");
        }
    }

    @Test
    void failingRequestsPageAndALimitOrMoreWorkIsOnlyANotice() {
        try (NbdServer nbd = NbdServer.start(lab)) {
            Spinner.start(lab, ODD_NAME, "<vcpupin vcpu='0' cpuset='0'/><period>20000</period><quota>9000</quota>");
            Guest failing = lab.launch("failing", "", Lab.adding(nbd.diskXml("vdb")));
            Guest limited = lab.boot("limited").get(0);
            failing.awaitBoot();
            failing.start(WRITE.formatted("vdb", 1));
            limited.start(WRITE.formatted("vda", 100));
            daemon.awaitValue(samples -> samples > 20, "virtdrift_model_samples_total", "domain", ODD_NAME);

            lab.virsh("blkdeviotune", "limited", "vda", "--live", "--total-iops-sec", 5);
            lab.virsh("schedinfo", ODD_NAME, "--live", "vcpu_quota=18000");
            nbd.child().kill();

            assertThat(awaitFiring("pages: VirtdriftVmFailingRequests").annotations())
                    .containsEntry(
                            "description", "requests have failed at disk vdb on nbd 127.0.0.1:" + nbd.port() + ".");
            assertThat(daemon.scrape()
                            .find("virtdrift_backend_harm_info", "harm", "failing", "kind", "nbd", "shared", "true"))
                    .hasSize(1);
            assertThat(awaitNotice("VirtdriftVmAtLimit", "limited"))
                    .isEqualTo("disk vda is at its limit of 5 requests a second.");
            assertThat(awaitNotice("VirtdriftVmAnomaly", ODD_NAME)).matches("CPU use \\d\\d%, usually \\d\\d%.*");
            assertFiring("pages: VirtdriftVmFailingRequests failing");

            assertThat(daemon.order("accept", "failing").out())
                    .contains("This lasts as long as its cause: disk requests failing");
            assertThat(daemon.order("accept", ODD_NAME).exitCode()).isZero();
            assertThat(daemon.scrape().of(ODD_NAME, "virtdrift_anomalous")).isZero();
        }
    }

    @Test
    void aHangIsToldAndWhatLooksLikeOneIsNot() throws IOException {
        try (NbdServer nbd = NbdServer.start(lab)) {
            Guest stalled = lab.launch("stalled", "", Lab.adding(nbd.diskXml("vdb")));
            Map<String, Guest> guests = lab.boot("db-1", "unloaded", "unpolled", "paused", "idle").stream()
                    .collect(Collectors.toMap(Guest::name, guest -> guest));
            stalled.awaitBoot();
            stalled.start(WRITE.formatted("vdb", 1));
            Stream.of("db-1", "unloaded", "unpolled", "paused")
                    .forEach(vm -> guests.get(vm).start(PING));
            reload("vms = [ { name = \"ci-*\", watch = false }, { name = \"db-*\", page = true } ]", 0);
            reload("vms = [ { nmae = \"db-*\", watch = false } ]", 1);
            assertThat(daemon.log()).contains("the rules from before still apply", "nmae in rule 1 of vms");
            assertThat(Cli.run("status", "db-1", "--url=" + daemon.url("")).out())
                    .contains("Rule 2 applies: name = \"db-*\", sensitivity = normal, page = true");
            reload("vms = [ { name = \"ci-*\", watch = false }, { name = \"db-*\", page = true } ]", 0);
            awaitSamples("db-1", 6);

            Child.signal("STOP", nbd.child().pid());
            Stream.of("unloaded", "idle").forEach(vm -> guests.get(vm).run("rmmod virtio_balloon"));
            lab.virsh("dommemstat", "unpolled", "--period", 0, "--live");
            lab.virsh("suspend", "paused");
            guests.get("db-1").pinTo(0);
            guests.get("db-1").start("sleep 1; echo c >/proc/sysrq-trigger");

            assertThat(awaitFiring("pages: VirtdriftVmHung").annotations())
                    .containsEntry("description", "its heartbeat and its I/O have both stopped.");
            awaitSamples("db-1", 6);
            assertThat(daemon.scrape().find("virtdrift_condition_info", "kind", "hung"))
                    .hasSize(1);
            assertFiring("pages: VirtdriftVmHung db-1");
        }
    }

    @Test
    void aHogAndItsVictimAreOnePageThatNamesBoth() {
        Guest hog = lab.launch("hog", "", IncidentsIT::withNova);
        hog.awaitBoot();
        hog.pinTo(0);
        Spinner.start(lab, "victim", 0);
        assertThat(daemon.order("forget", "hog").out()).startsWith("Forgot the model of hog (web 7).");
        awaitSamples("hog", 10);
        hog.spin();

        assertThat(awaitFiring("pages: VirtdriftVmStarved").annotations().get("description"))
                .matches("waits for a host CPU \\d\\d% of the time; the likeliest cause is hog \\(web 7\\)\\.");
        assertThat(Cli.run(
                                "status",
                                "--fleet",
                                "--prometheus.url=" + path.prometheus().url())
                        .out())
                .containsPattern(
                        "critical +victim .* starved of CPU +waits for a host CPU \\d\\d% of the time; the likeliest cause is hog");
        awaitNotice("VirtdriftVmAnomaly", "hog");
        awaitSamples("victim", 5);
        assertFiring("pages: VirtdriftVmStarved victim");
    }

    private static void startPersistent(String name, String xml) {
        lab.virsh("define", lab.file(xml));
        lab.virsh("start", name);
    }

    private static String withNova(String xml) {
        return xml.replace("<features>", """
            <metadata><nova:instance xmlns:nova="http://openstack.org/xmlns/libvirt/nova/1.1">
              <nova:name>web 7</nova:name><nova:owner><nova:project uuid="p-1">retail</nova:project></nova:owner>
            </nova:instance></metadata><features>""");
    }

    private static void reload(String text, int failed) throws IOException {
        Files.writeString(settings, text);
        int before = daemon.log().split("settings").length;
        Child.signal("HUP", daemon.child().pid());
        await().until(() -> daemon.log().split("settings").length > before);
        daemon.awaitValue(flag -> flag == failed, "virtdrift_settings_reload_failed");
    }

    private static void awaitSamples(String vm, int more) {
        daemon.awaitValue(samples -> samples > 0, "virtdrift_model_samples_total", "domain", vm);
        double before = daemon.scrape().of(vm, "virtdrift_model_samples_total");
        daemon.awaitValue(samples -> samples >= before + more, "virtdrift_model_samples_total", "domain", vm);
    }

    private List<Notification> notifications() {
        List<Notification> all = path.received();
        return all.subList(earlier, all.size());
    }

    private Alert awaitFiring(String expected) {
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(notifications())
                        .as(daemon::log)
                        .map(Notification::describe)
                        .contains(expected));
        return notifications().stream()
                .filter(one -> one.describe().equals(expected))
                .findFirst()
                .orElseThrow()
                .firing()
                .get(0);
    }

    /** Returns its description. */
    private static String awaitNotice(String alert, String vm) {
        Predicate<Alert> meant = notice ->
                notice.name().equals(alert) && vm.equals(notice.labels().get("domain"));
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> assertThat(path.notices()).as(daemon::log).anyMatch(meant));
        return path.notices().stream()
                .filter(meant)
                .findFirst()
                .orElseThrow()
                .annotations()
                .get("description");
    }

    /** All that has told of trouble since this test began, with the VMs that it named. */
    private void assertFiring(String... expected) {
        assertThat(notifications())
                .as(daemon::log)
                .filteredOn(one -> !one.firing().isEmpty())
                .map(one -> one.describe()
                        + one.firing().stream()
                                .map(alert -> " " + alert.labels().getOrDefault("domain", ""))
                                .collect(Collectors.joining())
                                .stripTrailing())
                .containsExactlyInAnyOrder(expected);
    }
}
