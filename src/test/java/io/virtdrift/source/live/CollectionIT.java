package io.virtdrift.source.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Scrape;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is exported of a real guest, by way of the kernel and by way of libvirt alone, against {@code virsh}. */
final class CollectionIT {
    private static final String NAME = "a \"b\" \\ é";
    private static final Duration SOON = Duration.ofSeconds(30);
    private static final String NOVA = """
            <metadata><nova:instance xmlns:nova='http://openstack.org/xmlns/libvirt/nova/1.1'>
              <nova:name>shop</nova:name><nova:flavor name='tiny'/>
              <nova:owner><nova:user uuid='u'>deploy</nova:user><nova:project uuid='p'>sales</nova:project></nova:owner>
            </nova:instance></metadata>""";

    private static Lab lab;
    private static Guest guest;
    private static DaemonProcess daemon;
    private static DaemonProcess withoutKernel;

    @BeforeAll
    static void start(@TempDir Path state) {
        lab = Lab.start();
        guest = lab.launch(NAME, NOVA);
        daemon = DaemonProcess.run(state.resolve("a"), "--sample.interval=1s", "--detector.warm-up=5s");
        withoutKernel =
                DaemonProcess.run(state.resolve("b"), "--sample.interval=1s", "--libvirt.kernel-readings=false");
        guest.awaitBoot();
    }

    @AfterAll
    static void stop() {
        Stream.of(daemon, withoutKernel).filter(Objects::nonNull).forEach(DaemonProcess::close);
        Optional.ofNullable(lab).ifPresent(Lab::close);
    }

    private static double value(String metric) {
        return daemon.scrape().of(NAME, metric);
    }

    private static void awaitState(String label, String value) {
        await().atMost(SOON)
                .until(() -> daemon.scrape().value("virtdrift_domain_state_info", "domain", NAME, label, value) == 1);
    }

    @Test
    void bothWaysAgreeWithVirshInUnitAndDirection() {
        guest.run(
                "dd if=/dev/zero of=/dev/vda bs=1M count=6 conv=fsync; dd if=/dev/vda of=/dev/null bs=1M count=2 iflag=direct");
        // Nobody answers a broadcast, so far more is sent than received.
        guest.run("ping -c1 " + Lab.HOST_ADDRESS + "; ping -q -c 40 -i 0.01 -W 1 -s 1000 198.51.100.255");
        await().atMost(SOON).until(() -> value("libvirt_domain_memory_stats_used_percent") > 0);
        lab.virsh("suspend", guest.uuid());
        try {
            awaitState("reason", "user");
            await().atMost(SOON)
                    .untilAsserted(() -> Stream.of(daemon, withoutKernel)
                            .map(DaemonProcess::scrape)
                            .forEach(CollectionIT::assertAgreesWithVirsh));
            assertThat(value("libvirt_domain_interface_stats_transmit_bytes_total"))
                    .isGreaterThan(40_000)
                    .isGreaterThan(5 * value("libvirt_domain_interface_stats_receive_bytes_total"));
            assertThat(value("libvirt_domain_block_stats_write_bytes_total")).isGreaterThanOrEqualTo(6 << 20);
        } finally {
            lab.virsh("resume", guest.uuid());
        }
    }

    private static void assertAgreesWithVirsh(Scrape scrape) {
        Map<String, Double> virsh = Pattern.compile("(?m)^ +(\\S+)=(\\d+)$")
                .matcher(lab.virsh("domstats", guest.uuid()))
                .results()
                .collect(Collectors.toMap(field -> field.group(1), field -> Double.parseDouble(field.group(2))));
        """
        info_state state.state 1
        info_virtual_cpus vcpu.current 1
        info_maximum_memory_bytes balloon.maximum 1024
        vcpu_maximum vcpu.maximum 1
        vcpu_state vcpu.0.state 1
        vcpu_delay_seconds_total vcpu.0.delay 1e-9
        memory_stats_current_balloon_bytes balloon.current 1024
        memory_stats_available_bytes balloon.available 1024
        memory_stats_usable_bytes balloon.usable 1024
        memory_stats_unused_bytes balloon.unused 1024
        memory_stats_disk_caches_bytes balloon.disk_caches 1024
        memory_stats_minor_fault_total balloon.minor_fault 1
        memory_stats_last_update_timestamp_seconds balloon.last-update 1
        block_stats_read_bytes_total block.0.rd.bytes 1
        block_stats_read_requests_total block.0.rd.reqs 1
        block_stats_read_time_seconds_total block.0.rd.times 1e-9
        block_stats_write_bytes_total block.0.wr.bytes 1
        block_stats_write_requests_total block.0.wr.reqs 1
        block_stats_write_time_seconds_total block.0.wr.times 1e-9
        block_stats_flush_requests_total block.0.fl.reqs 1
        block_stats_flush_time_seconds_total block.0.fl.times 1e-9
        block_stats_capacity_bytes block.0.capacity 1
        interface_stats_receive_bytes_total net.0.rx.bytes 1
        interface_stats_receive_packets_total net.0.rx.pkts 1
        interface_stats_receive_drops_total net.0.rx.drop 1
        interface_stats_transmit_bytes_total net.0.tx.bytes 1
        interface_stats_transmit_packets_total net.0.tx.pkts 1
        interface_stats_transmit_errors_total net.0.tx.errs 1
        """.lines().map(line -> line.split(" ", -1)).forEach(
                row -> assertThat(scrape.of(NAME, "libvirt_domain_" + row[0]))
                        .as(row[0])
                        .isCloseTo(virsh.get(row[1]) * Double.parseDouble(row[2]), within(1e-6)));
        // Libvirt counts these in clock ticks, or they move even in a paused VM.
        assertThat(scrape.of(NAME, "libvirt_domain_vcpu_time_seconds_total"))
                .isCloseTo(virsh.get("vcpu.0.time") / 1e9, within(0.03));
        assertThat(scrape.of(NAME, "libvirt_domain_info_cpu_time_seconds_total"))
                .isCloseTo(virsh.get("cpu.time") / 1e9, withinPercentage(3));
        assertThat(scrape.of(NAME, "libvirt_domain_memory_stats_rss_bytes"))
                .isCloseTo(virsh.get("balloon.rss") * 1024, withinPercentage(2));
    }

    @Test
    void everyFamilyIsThereWithNovasIdentityAndThePools() {
        lab.virsh("pool-create-as", "images", "dir", "--target", lab.dir());
        await().atMost(SOON)
                .untilAsserted(() -> assertThat(daemon.scrape().series().stream()
                                .map(Scrape.Series::name)
                                .filter(name -> name.startsWith("libvirt_"))
                                .distinct())
                        .hasSize(67));
        Scrape scrape = daemon.scrape();
        assertThat(scrape.value(
                        "libvirt_domain_openstack_info",
                        "domain",
                        NAME,
                        "instance_name",
                        "shop",
                        "project_name",
                        "sales",
                        "instance_id",
                        guest.uuid().toString()))
                .isOne();
        assertThat(lab.virsh("pool-info", "--bytes", "images"))
                .containsPattern("Capacity: +" + (long) scrape.value("libvirt_storage_pool_capacity_bytes"));
        lab.virsh(
                "metadata",
                guest.uuid(),
                "http://openstack.org/xmlns/libvirt/nova/1.1",
                "--live",
                "--key=nova",
                "--set=<instance><name>till</name></instance>");
        await().atMost(Duration.ofSeconds(8))
                .until(() -> daemon.scrape()
                                .value("libvirt_domain_openstack_info", "instance_name", "till", "project_name", "")
                        == 1);
    }

    @Test
    void aQuotaIsToldApartFromSteal() {
        guest.spin();
        try {
            await().atMost(SOON).untilAsserted(() -> {
                double before = value("libvirt_domain_vcpu_time_seconds_total");
                await().pollDelay(Duration.ofSeconds(3))
                        .untilAsserted(() -> assertThat(daemon.child().alive()).isTrue());
                assertThat((value("libvirt_domain_vcpu_time_seconds_total") - before) / 3)
                        .isBetween(0.7, 1.05);
            });
            lab.virsh("schedinfo", guest.uuid(), "--live", "vcpu_quota=20000");
            await().atMost(SOON).untilAsserted(() -> {
                Scrape scrape = daemon.scrape();
                assertThat(scrape.of(NAME, "virtdrift_cpu_throttled_ratio")).isBetween(0.65, 0.9);
                assertThat(scrape.of(NAME, "virtdrift_cpu_steal_ratio")).isLessThan(0.1);
            });
            assertThat(daemon.scrape()
                            .value("virtdrift_pressure_stalled_seconds_total", "domain", NAME, "resource", "cpu"))
                    .isPositive();
        } finally {
            lab.virsh("schedinfo", guest.uuid(), "--live", "vcpu_quota=-1");
            guest.stopLoads();
        }
    }

    @Test
    void aGuestThatIsNotPolledHasUnknownMemoryAndIsLeftSo() {
        await().atMost(SOON).until(() -> value("libvirt_domain_memory_stats_used_percent") > 0);
        lab.virsh("dommemstat", guest.uuid(), "--period=0", "--live");
        try {
            await().atMost(SOON).until(() -> Double.isNaN(value("libvirt_domain_memory_stats_used_percent")));
            assertThat(value("libvirt_domain_memory_stats_rss_bytes")).isPositive();
            assertThat(Cli.run("doctor", "--web.listen-address=127.0.0.1:" + daemon.port())
                            .out())
                    .contains("virsh dommemstat " + guest.uuid());
            assertThat(lab.virsh("dumpxml", guest.uuid())).doesNotContain("<stats period");
        } finally {
            lab.virsh("dommemstat", guest.uuid(), "--period=1", "--live");
        }
    }

    @Test
    void aNewDiskIsReadAndItsIoErrorIsNoUsersPause() {
        Path full = lab.dir().resolve("full");
        Child.run("mount", "--mkdir", "-t", "tmpfs", "-o", "size=64k", "full", full);
        Child.run("truncate", "--size=8M", full.resolve("disk"));
        lab.virsh("attach-disk", guest.uuid(), full.resolve("disk"), "vdb", "--live");
        await().atMost(SOON)
                .until(() -> daemon.scrape().value("libvirt_domain_block_stats_capacity_bytes", "target_device", "vdb")
                        == 8 << 20);
        guest.start(
                "until [ -b /dev/vdb ]; do sleep 1; done; sleep 1; dd if=/dev/zero of=/dev/vdb bs=1M count=1 conv=fsync");
        awaitState("reason", "io_error");
        daemon.awaitValue(
                errors -> errors >= 1, "virtdrift_disk_errors_total", "target_device", "vdb", "reason", "enospc");
        Child.run("mount", "-o", "remount,size=8M", full);
        lab.virsh("resume", guest.uuid());
        lab.virsh("detach-disk", guest.uuid(), "vdb", "--live");
        await().atMost(SOON)
                .until(() -> daemon.scrape().series().stream()
                        .noneMatch(series -> series.labels().containsValue("vdb")));
    }

    @Test
    void aMigrationShowsItsProgressAndIsNotLearned() {
        try (Child destination = lab.startSecondHost();
                Child migration = lab.migrateSlowly(guest)) {
            await().atMost(SOON)
                    .failFast(() ->
                            assertThat(migration.alive()).as(migration::output).isTrue())
                    .until(() -> daemon.scrape().value("virtdrift_domain_state_info", "watch", "migrating") == 1);
            double samples = value("virtdrift_model_samples_total");
            double processed = value("libvirt_domain_job_info_memory_processed_bytes");
            await().atMost(SOON)
                    .until(() -> value("libvirt_domain_job_info_memory_processed_bytes") > processed + (2 << 20));
            assertThat(value("libvirt_domain_job_info_time_elapsed_seconds")).isBetween(1.0, 60.0);
            assertThat(value("virtdrift_model_samples_total")).isEqualTo(samples);
            lab.virsh("domjobabort", guest.uuid());
            migration.awaitExit(SOON);
            await().atMost(SOON)
                    .until(() -> value("libvirt_domain_job_info_type") == 0
                            && value("virtdrift_model_samples_total") > samples);
        }
    }

    @Test
    void limitsShowHowNearTheVmIsToThem() {
        lab.virsh("blkdeviotune", guest.uuid(), "vda", "--total-iops-sec=20", "--live");
        guest.start("while :; do dd if=/dev/vda of=/dev/null bs=4k count=100 iflag=direct; done");
        try {
            daemon.awaitValue(
                    ratio -> ratio > 0.9 && ratio < 1.1,
                    "virtdrift_qos_usage_ratio",
                    "target_device",
                    "vda",
                    "limit",
                    "total_requests");
            assertThat(daemon.scrape().find("virtdrift_qos_limit_per_second"))
                    .extracting(Scrape.Series::value)
                    .containsExactly(20.0);
        } finally {
            guest.stopLoads();
            lab.virsh("blkdeviotune", guest.uuid(), "vda", "--total-iops-sec=0", "--live");
        }
    }
}
