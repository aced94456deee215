package io.virtdrift.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.report.Episode;
import io.virtdrift.serve.api.EpisodeList;
import io.virtdrift.serve.api.EpisodeView;
import io.virtdrift.support.Json;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.NbdServer;
import io.virtdrift.testing.PrometheusServer;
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

    private static List<EpisodeView> episodes(DaemonProcess daemon) {
        return Json.GSON
                .fromJson(Http.get(daemon.url("/api/v1/episodes?vm=mover")).body(), EpisodeList.class)
                .episodes();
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
                        .hasSize(lab.countersTouchStorage() ? 0 : 4);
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
                assertThat(commands.get())
                        .contains(lab.countersTouchStorage() ? "qom-get" : "query-blockstats")
                        .doesNotContain("query-named-block-nodes");

                lab.halted("local");
                daemon.awaitValue(
                        bytes -> bytes == 32 << 20, "libvirt_domain_block_stats_capacity_bytes", "domain", "local");
                assertThat(commands.get()).as("the log would have shown it").contains("query-named-block-nodes");
            }
        }
    }

    @Test
    void aGuestWithASlowNetworkDiskKeepsItsEpisodeThroughALiveMigration() {
        try (NbdServer nbd = NbdServer.start(lab);
                Child second = lab.startSecondHost()) {
            Guest guest = lab.launch("mover", "", Lab.adding(nbd.diskXml("vdb")));
            guest.awaitBoot();
            guest.start(WRITE);
            int destinationPort = Http.freePort();
            try (DaemonProcess source = DaemonProcess.run(
                            state.resolve("source"),
                            "--sample.interval=1s",
                            "--detector.warm-up=9s",
                            "--libvirt.risk-disk-stalls=" + lab.countersTouchStorage(),
                            "--libvirt.timeout=2s");
                    PrometheusServer prometheus = PrometheusServer.scraping(
                            state.resolve("prometheus"), List.of(source.port(), destinationPort));
                    DaemonProcess destination = DaemonProcess.runBeside(
                            second,
                            destinationPort,
                            state.resolve("destination"),
                            "--sample.interval=1s",
                            "--detector.warm-up=9s",
                            "--libvirt.timeout=2s",
                            "--libvirt.risk-disk-stalls=" + lab.countersTouchStorage(),
                            "--prometheus.url=" + prometheus.url())) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() ->
                                prometheus.value("count_over_time(virtdrift_last_sample_timestamp_seconds[5m])") >= 15);
                // It ends with the server.
                Child.start(
                        "sh",
                        "-c",
                        "while kill -STOP $0; do sleep 0.3; kill -CONT $0; sleep 0.01; done",
                        nbd.child().pid());
                source.awaitValue(
                        one -> one == 1, "virtdrift_condition_info", "kind", "slowed", "severity", "critical");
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
                destination.awaitValue(seconds -> seconds > 15, "virtdrift_model_history_seconds");
                destination.awaitValue(
                        one -> one == 1, "virtdrift_condition_info", "kind", "slowed", "severity", "critical");
                assertThat(episodes(destination)).singleElement().satisfies(episode -> {
                    assertThat(episode.id()).isEqualTo(episodes(source).get(0).id());
                    assertThat(episode.outcome()).isEqualTo(Episode.Outcome.ONGOING);
                    assertThat(episode.causes().get(0).usual())
                            .isLessThan(episode.causes().get(0).observed() / 3);
                });
                assertThat(Cli.run("status", "mover", "--url=" + destination.url(""))
                                .out())
                        .containsPattern("Its model has learned from .* in Prometheus");
                assertThat(Cli.run("explain", "mover", "--url=" + destination.url(""))
                                .out())
                        .contains("from its host's journal", "slowed. At its worst: disk latency");
                // Until Prometheus has scraped the destination a few times, the latest that it knows is the migration.
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> prometheus.value(
                                        "count(count_over_time(virtdrift_last_sample_timestamp_seconds[5m]) >= 8)")
                                == 2);
                assertThat(Cli.run(
                                        "explain",
                                        "mover",
                                        "--sample.interval=1s",
                                        "--detector.warm-up=9s",
                                        "--prometheus.url=" + prometheus.url())
                                .out())
                        .contains("Slowed: disk latency", "Of the 0 other VMs on nbd", "it moved from");
                destination.awaitValue(
                        writes -> writes > 5,
                        "libvirt_domain_block_stats_write_requests_total",
                        "target_device",
                        "vdb");
                assertThat(source.scrape().find("virtdrift_domain_state_info")).isEmpty();
                assertThat(source.log() + destination.log()).doesNotContain("does not answer", "is slow");
                assertThat(second.output())
                        .doesNotContain("cannot acquire state change lock", "only on the source host");
            } finally {
                Child.start("virsh", "--connect=" + Lab.SECOND_HOST_URI, "destroy", "mover")
                        .awaitExit(Duration.ofMinutes(1));
            }
        }
    }
}
