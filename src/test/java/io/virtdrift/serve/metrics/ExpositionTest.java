package io.virtdrift.serve.metrics;

import static io.virtdrift.testing.Reports.vm;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.Sensitivity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.sample.Watch;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ExpositionTest {
    @Test
    void matchesTheGoldenPage() throws IOException {
        Files.writeString(Path.of("target/golden.prom"), Pages.text(Pages.full()));

        assertThat(Path.of("target/golden.prom"))
                .as("if the change is meant, copy this file over the other")
                .hasSameTextualContentAs(Path.of("src/test/resources/metrics/golden.prom"));
    }

    @Test
    void hasAllFamiliesOfTheUsualExporterAndCanLeaveThemOut() {
        assertThat(Pages.text(Pages.full()).lines().filter(line -> line.startsWith("# TYPE libvirt_")))
                .hasSize(67);

        Scrape own = Scrape.parse(Pages.text(false, Pages.full()));
        assertThat(own.series()).allMatch(series -> series.name().startsWith("virtdrift_"));
        assertThat(own.value("virtdrift_libvirt_up")).isOne();
    }

    @Test
    void eachConditionIsASeries() {
        Scrape scrape = Pages.scrape(Reports.of(
                vm("quiet"),
                vm("off").inactive(),
                vm("db").assessed(Reports.SLOW_DISK).with(vm -> vm.share = new CpuShare(0.5, 0.5, 0))));
        assertThat(scrape.find("virtdrift_condition_info"))
                .map(Scrape.Series::labels)
                .containsExactly(
                        Map.of("domain", "db", "kind", "starved", "severity", "critical"),
                        Map.of("domain", "db", "kind", "anomalous", "severity", "notice"));
    }

    @Test
    void aVmThatMustStayOrKeepApartSaysSo() {
        Scrape scrape = Pages.scrape(Reports.of(
                vm("free"),
                vm("db").with(vm -> vm.rule =
                        new VmRule(1, new TreeMap<>(), true, Sensitivity.NORMAL, false, false, "databases"))));

        assertThat(scrape.find("virtdrift_hint_move_info"))
                .map(Scrape.Series::labels)
                .containsExactly(Map.of("domain", "db", "tie", "a rule", "apart", "databases"));
    }

    @Test
    void anInactiveVmHasOnlyItsDefinitionAndState() {
        assertThat(namesOf("spare", Pages.scrape(Pages.full())))
                .containsExactlyInAnyOrder(
                        "libvirt_domain_info",
                        "libvirt_domain_openstack_info",
                        "libvirt_domain_info_state",
                        "libvirt_domain_info_maximum_memory_bytes",
                        "libvirt_domain_info_memory_usage_bytes",
                        "libvirt_domain_info_virtual_cpus",
                        "libvirt_domain_info_cpu_time_seconds_total",
                        "libvirt_domain_timed_out",
                        "virtdrift_domain_state_info");
    }

    @Test
    void aQuietVmHasAtMost25SeriesOfOurOwnBesidesRawReadings() {
        Set<String> raw = ReadingTables.all().stream()
                .flatMap(table -> table.families().stream())
                .map(Family::name)
                .collect(Collectors.toSet());
        List<String> own = namesOf("web", Pages.scrape(Reports.of(vm("web")))).stream()
                .filter(name -> name.startsWith("virtdrift_"))
                .toList();
        assertThat(own)
                .filteredOn(name -> !raw.contains(name))
                .hasSizeBetween(20, 25)
                .noneMatch(name -> name.contains("cause"));
        assertThat(own)
                .filteredOn(raw::contains)
                .as("two for the guest, three for its disk and two for its limit")
                .hasSize(7);
    }

    @Test
    void unknownValuesAreLeftOut() {
        String page = Pages.text(Reports.of(vm("web").with(vm -> {
            vm.cpu = new CpuReading(Reports.NOW, -1, -1, List.of(new CpuReading.Vcpu(0, 1, 5, -1)));
            vm.qemu = new QemuReading(
                    Reports.NOW,
                    List.of(new DiskCounters("vda", 1, 1, 1, 1, 1, 1, 1, 1, -1)),
                    MemoryReading.UNKNOWN,
                    List.of());
            vm.job = null;
            vm.pressure = PressureReading.UNKNOWN;
            vm.share = CpuShare.UNKNOWN;
            vm.burst = BurstState.NONE;
        })));

        assertThat(page)
                .contains("libvirt_domain_vcpu_time_seconds_total", "libvirt_domain_block_stats_read_bytes_total")
                .doesNotContain(
                        "NaN",
                        "} -",
                        "info_cpu_time_seconds",
                        "vcpu_delay",
                        "used_percent",
                        "block_stats_capacity",
                        "job_info",
                        "pressure",
                        "cpu_steal",
                        "virtdrift_burst_index");
    }

    @Test
    void aTimedOutVmKeepsItsKernelReadingsAndLosesQemus() {
        Scrape scrape =
                Pages.scrape(Reports.of(vm("frozen").assessed(Reports.SLOW_DISK).with(vm -> {
                    vm.timedOut = true;
                    vm.watch = Watch.UNOBSERVABLE;
                })));

        assertThat(scrape.of("frozen", "libvirt_domain_timed_out")).isOne();
        assertThat(scrape.of("frozen", "virtdrift_last_sample_timestamp_seconds"))
                .isEqualTo(Reports.NOW.epochSeconds() - 4);
        assertThat(scrape.of("frozen", "virtdrift_anomalous")).isZero();
        assertThat(namesOf("frozen", scrape))
                .contains(
                        "libvirt_domain_info_cpu_time_seconds_total",
                        "libvirt_domain_interface_stats_receive_bytes_total",
                        "libvirt_domain_block_stats_info")
                .noneMatch(
                        name -> name.matches(
                                ".*(block_stats_(read|write|flush|cap)|memory_stats_[^m]|_fault|anomaly_(score|thre|cause|share|start)).*"));
    }

    @Test
    void anOldReadingIsStaleEvenWithoutATimeout() {
        List<VmReport> vms = List.of(vm("web").build());
        String reads = "libvirt_domain_block_stats_read_bytes_total";

        assertThat(Pages.scrape(Reports.at(Reports.NOW.plusSeconds(30), vms)).of("web", reads))
                .isEqualTo(201);
        assertThat(Pages.scrape(Reports.at(Reports.NOW.plusSeconds(60), vms)).of("web", reads))
                .isNaN();
    }

    @Test
    void withoutLibvirtTheNumberOfDomainsIsUnknown() {
        Report report = Reports.of();
        Scrape scrape = Pages.scrape(Reports.withHost(report, false, report.host()));

        assertThat(scrape.value("libvirt_up")).isZero();
        assertThat(scrape.find("libvirt_domains")).isEmpty();
        assertThat(scrape.value("virtdrift_host_anomaly_score")).isEqualTo(0.75);
    }

    @Test
    void devicesWithOneNameGiveOneSeries() {
        Scrape scrape = Pages.scrape(Reports.of(vm("web").with(vm -> {
            NetworkReading.Port nameless = new NetworkReading.Port("", 1, 1, 1, 1, 1, 1, 1, 1);
            vm.network = new NetworkReading(Reports.NOW, List.of(nameless, nameless));
            vm.disks = List.of(vm.disks.get(0), vm.disks.get(0));
        })));

        assertThat(scrape.find("libvirt_domain_interface_stats_receive_bytes_total"))
                .hasSize(1);
        assertThat(scrape.find("libvirt_domain_block_stats_info")).hasSize(1);
    }

    @Property(tries = 25, seed = "1")
    void anyNamesSurvive(@ForAll("hosts") List<List<String>> hosts) {
        for (List<String> names : hosts) {
            assertThat(Pages.scrape(Reports.of(names.stream().map(Reports::vm).toArray(Reports.Vm[]::new)))
                            .find("virtdrift_anomalous"))
                    .map(series -> series.labels().get("domain"))
                    .isEqualTo(names.stream().distinct().toList());
        }
    }

    @Provide
    Arbitrary<List<List<String>>> hosts() {
        return Arbitraries.strings()
                .withChars("an\\\"\n\r{},=# é名")
                .ofMinLength(1)
                .ofMaxLength(3)
                .list()
                .ofMaxSize(4)
                .list()
                .ofSize(3);
    }

    private static List<String> namesOf(String domain, Scrape scrape) {
        return scrape.series().stream()
                .filter(series -> domain.equals(series.labels().get("domain")))
                .map(Scrape.Series::name)
                .toList();
    }
}
