package io.virtdrift.serve.metrics;

import static io.virtdrift.testing.Reports.vm;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.client.exporter.common.TextFormat;
import io.virtdrift.model.BurstState;
import io.virtdrift.model.CpuReading;
import io.virtdrift.model.CpuShare;
import io.virtdrift.model.DiskCounters;
import io.virtdrift.model.MemoryReading;
import io.virtdrift.model.NetworkReading;
import io.virtdrift.model.PressureReading;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.Report;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.Scrape;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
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

        Scrape own = Scrape.parse(Pages.text(new Exposition(false), Pages.full()));
        assertThat(own.series()).allMatch(series -> series.name().startsWith("virtdrift_"));
        assertThat(own.value("virtdrift_libvirt_up")).isOne();
    }

    @Test
    void saysWhatSimpleclientWouldSay() throws IOException {
        StringWriter stock = new StringWriter();
        TextFormat.write004(stock, Collections.enumeration(new ReportCollector(true, Pages::full).collect()));

        assertThat(Pages.scrape(Pages.full())).isEqualTo(Scrape.parse(stock.toString()));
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
    void anyNamesSurviveAndNothingIsLeftOverFromEarlierReports(@ForAll("hosts") List<List<String>> hosts)
            throws IOException {
        Exposition exposition = new Exposition(true);
        Random random = new Random(1);
        for (List<String> names : hosts) {
            Report report = Reports.of(names.stream()
                    .map(name -> vm(name).with(vm -> vm.weightRatio = random.nextInt(2)))
                    .toArray(Reports.Vm[]::new));

            String page = gunzip(exposition.gzipped(report));

            assertThat(page).isEqualTo(Pages.text(report)).isEqualTo(Pages.text(exposition, report));
            assertThat(Scrape.parse(page).find("virtdrift_anomalous"))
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

    @Test
    void familiesAndLabelsLargerThanTheBufferAreWhole() throws IOException {
        Report report = Reports.of(IntStream.range(0, 300)
                .mapToObj(number -> vm(number == 7 ? "x".repeat(2 * TextOutput.BUFFER_BYTES) : "vm-" + number))
                .toArray(Reports.Vm[]::new));

        String page = gunzip(new Exposition(true).gzipped(report));

        assertThat(page).isEqualTo(Pages.text(report));
        assertThat(Scrape.parse(page).find("libvirt_domain_block_stats_info")).hasSize(300);
    }

    @Test
    void unchangedFamiliesAreNotCompressedAgain() throws IOException {
        Exposition exposition = new Exposition(true);
        List<byte[]> first = exposition.gzipped(Reports.of(vm("web")));
        List<byte[]> second = exposition.gzipped(Reports.of(vm("web").with(vm -> vm.weightRatio = 0.5)));

        assertThat(second)
                .filteredOn(piece -> !first.contains(piece))
                .as("one family, and the checksum")
                .hasSize(2);
    }

    private static List<String> namesOf(String domain, Scrape scrape) {
        return scrape.series().stream()
                .filter(series -> domain.equals(series.labels().get("domain")))
                .map(Scrape.Series::name)
                .toList();
    }

    private static String gunzip(List<byte[]> pieces) throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        pieces.forEach(joined::writeBytes);
        return new String(new GZIPInputStream(new ByteArrayInputStream(joined.toByteArray())).readAllBytes(), UTF_8);
    }
}
