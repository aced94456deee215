package io.virtdrift.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.NbdServer;
import io.virtdrift.testing.Scrape;
import io.virtdrift.testing.ServedFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real guests whose disks are on servers that stall, fail and are shared with another host. */
final class NetworkStorageIT {
    private static final String[] FAST = {"--sample.interval=1s", "--detector.warm-up=3s", "--libvirt.timeout=2s"};
    private static final String WRITE =
            "while :; do dd if=/dev/zero of=/dev/vdb bs=4k count=1 oflag=direct; sleep 0.1; done";

    private Lab lab;

    @TempDir
    Path state;

    @BeforeEach
    void start() {
        lab = Lab.start();
    }

    @AfterEach
    void stop() {
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    private static void awaitSamples(DaemonProcess daemon, String vm, int more) {
        daemon.awaitValue(samples -> samples > 0, "virtdrift_model_samples_total", "domain", vm);
        double before = daemon.scrape().of(vm, "virtdrift_model_samples_total");
        daemon.awaitValue(samples -> samples >= before + more, "virtdrift_model_samples_total", "domain", vm);
    }

    @Test
    void stalledStorageIsNeverTouchedAndFailingStorageIsCounted() {
        try (NbdServer nbd = NbdServer.start(lab);
                ServedFolder shared = ServedFolder.mount(lab.dir())) {
            Guest guest = lab.launch("nbd", "", Lab.adding(nbd.diskXml("vdb")));
            lab.create(Lab.adding(Lab.fileDisk(shared.path(), "vdb")).apply(lab.haltedXml("shared", "")));
            lab.virsh("pool-create-as", "served", "dir", "--target", shared.path());
            guest.awaitBoot();
            guest.start(WRITE);
            Supplier<List<String>> commands = lab.logMonitor();
            try (DaemonProcess daemon = DaemonProcess.run(state, FAST)) {
                daemon.awaitValue(age -> age < 2, "virtdrift_storage_pool_age_seconds", "source", "file_system");
                Stream.of(nbd.child(), shared.server()).forEach(server -> Child.signal("STOP", server.pid()));
                // Past a whole refresh, at which a local VM's capacity would be read.
                awaitSamples(daemon, "shared", 18);
                assertThat(guest.run("echo alive")).isEqualTo("alive");
                Scrape stalled = daemon.scrape();
                assertThat(stalled.find("libvirt_domain_timed_out")).hasSize(2).allMatch(vm -> vm.value() == 0);
                assertThat(stalled.find("libvirt_domain_block_stats_write_requests_total"))
                        .hasSize(4);
                assertThat(stalled.find("libvirt_domain_block_stats_capacity_bytes"))
                        .isEmpty();
                assertThat(stalled.value("libvirt_storage_pool_timed_out")).isOne();
                assertThat(stalled.find("virtdrift_disk_backend_info"))
                        .extracting(disk ->
                                disk.labels().get("kind") + " " + disk.labels().get("backend"))
                        .containsExactlyInAnyOrder(
                                "local /run",
                                "local /run",
                                "nbd 127.0.0.1:" + nbd.port(),
                                "fuse " + shared.path() + ".served");
                assertThat(stalled.find("virtdrift_disk_errors_total"))
                        .hasSize(8)
                        .allMatch(errors -> errors.value() == 0);
                Child.signal("CONT", shared.server().pid());

                nbd.child().kill();

                daemon.awaitValue(
                        errors -> errors > 3,
                        "virtdrift_disk_errors_total",
                        "domain",
                        "nbd",
                        "target_device",
                        "vdb",
                        "reason",
                        "other");
                assertThat(lab.virsh("domstate", "nbd")).isEqualTo("running");
                assertThat(commands.get()).contains("query-blockstats").doesNotContain("query-named-block-nodes");

                lab.halted("local");
                daemon.awaitValue(
                        bytes -> bytes == 32 << 20, "libvirt_domain_block_stats_capacity_bytes", "domain", "local");
                assertThat(commands.get()).as("the log would have shown it").contains("query-named-block-nodes");
            }
        }
    }

    @Test
    void aGuestWithANetworkDiskIsScoredThroughALiveMigration() {
        try (NbdServer nbd = NbdServer.start(lab);
                Child second = lab.startSecondHost()) {
            Guest guest = lab.launch("mover", "", Lab.adding(nbd.diskXml("vdb")));
            guest.awaitBoot();
            guest.start(WRITE);
            try (DaemonProcess source = DaemonProcess.run(state.resolve("source"), FAST);
                    DaemonProcess destination = DaemonProcess.runBeside(second, state.resolve("destination"), FAST)) {
                source.awaitValue(score -> score >= 0, "virtdrift_anomaly_score");
                try (Child migration = lab.migrateSlowly(guest)) {
                    destination.awaitValue(one -> one == 1, "virtdrift_domain_state_info", "watch", "migrating");
                    await().during(Duration.ofSeconds(6))
                            .atMost(Duration.ofSeconds(10))
                            .untilAsserted(() -> {
                                assertThat(List.of(source.scrape(), destination.scrape()))
                                        .allMatch(scrape ->
                                                scrape.value("virtdrift_domain_state_info", "watch", "migrating") == 1);
                                assertThat(destination.scrape().value("libvirt_domain_timed_out"))
                                        .isZero();
                            });
                    assertThat(destination.scrape().find("virtdrift_last_sample_timestamp_seconds"))
                            .as("it was never read")
                            .isEmpty();
                    lab.virsh("migrate-setspeed", guest.uuid(), 1000);
                    assertThat(migration.awaitExit(Duration.ofMinutes(1)))
                            .as(migration::output)
                            .isZero();
                }
                destination.awaitValue(score -> score >= 0, "virtdrift_anomaly_score");
                destination.awaitValue(
                        writes -> writes > 5,
                        "libvirt_domain_block_stats_write_requests_total",
                        "target_device",
                        "vdb");
                assertThat(source.scrape().find("virtdrift_domain_state_info")).isEmpty();
                assertThat(source.log() + destination.log())
                        .doesNotContain("does not answer", "is slow", "\"mover\" is anomalous");
                assertThat(second.output())
                        .doesNotContain("cannot acquire state change lock", "only on the source host");
            } finally {
                Child.start("virsh", "--connect=" + Lab.SECOND_HOST_URI, "destroy", "mover")
                        .awaitExit(Duration.ofMinutes(1));
            }
        }
    }
}
