package io.virtdrift.serve.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.report.VmReport;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prometheus's own parser, linter and query engine on our pages. */
class PromtoolIT {
    private static final double BYTES_PER_SECOND = 1e6;
    private static final int SAMPLE_SECONDS = 15;
    private static final int RUN_SECONDS = 900;

    @TempDir
    Path dir;

    @Test
    void theLinterFaultsOnlyTwoNamesOfTheUsualExporter() throws IOException {
        Path page = Files.writeString(dir.resolve("page.prom"), Pages.text(Pages.full()));

        try (Child check =
                Child.start("sh", "-c", "\"$0\" check metrics < \"$1\"", Requires.program("promtool"), page)) {
            check.awaitExit(Duration.ofSeconds(60));
            assertThat(check.output().lines())
                    .containsExactlyInAnyOrder(
                            "libvirt_domain_memory_stats_hugetlb_pgalloc_total non-counter metrics should not have \"_total\" suffix",
                            "libvirt_domain_memory_stats_hugetlb_pgfail_total non-counter metrics should not have \"_total\" suffix");
        }
    }

    @Test
    void theRateOfASteadyLoadIsWithinTenPercentAtAnyPhaseOfTheReadings() throws IOException {
        Path tests = Files.writeString(
                dir.resolve("rates.yml"), "evaluation_interval: 1m\ntests:\n" + rateTest(15) + rateTest(60));

        assertThat(Child.run(Requires.program("promtool"), "test", "rules", tests))
                .contains("SUCCESS");
    }

    /** Each VM is read at its own second of the interval, and up to two seconds late, so scrapes miss and repeat readings. */
    private static String rateTest(int scrapeSeconds) {

        Map<String, StringJoiner> values = new TreeMap<>();
        for (int second = 0; second <= RUN_SECONDS; second += scrapeSeconds) {
            int now = second;
            List<VmReport> vms = IntStream.range(0, SAMPLE_SECONDS)
                    .mapToObj(phase -> readBefore(now, phase))
                    .toList();
            Scrape.parse(Pages.text(Reports.at(Reports.NOW.plusSeconds(now), vms)))
                    .find("libvirt_domain_block_stats_read_bytes_total")
                    .forEach(series -> values.computeIfAbsent(
                                    series.labels().get("domain"), name -> new StringJoiner(" "))
                            .add(Long.toString((long) series.value())));
        }
        String input = values.entrySet().stream()
                .map(series ->
                        "{series: 'reads{domain=\"%s\"}', values: '%s'}".formatted(series.getKey(), series.getValue()))
                .collect(Collectors.joining(", "));
        return """
                - interval: %ds
                  input_series: [%s]
                  promql_expr_test:
                  - expr: count(max_over_time(abs(rate(reads[5m]) / %s - 1)[9m:7s]) < 0.1)
                    eval_time: 15m
                    exp_samples: [{labels: '{}', value: %d}]
                """.formatted(scrapeSeconds, input, BYTES_PER_SECOND, SAMPLE_SECONDS);
    }

    private static VmReport readBefore(int second, int phase) {
        double readAt = IntStream.rangeClosed(-3, second / SAMPLE_SECONDS)
                .mapToDouble(round ->
                        round * SAMPLE_SECONDS + phase + new SplittableRandom(round * 100L + phase).nextDouble(2))
                .filter(time -> time <= second)
                .max()
                .orElseThrow();
        long bytes = Math.round((readAt + 3600) * BYTES_PER_SECOND);
        DiskCounters disk = new DiskCounters("vda", bytes, 0, 0, 0, 0, 0, 0, 0, 0);
        return Reports.vm("vm-" + phase)
                .with(vm -> vm.qemu = new QemuReading(
                        Reports.NOW.plusSeconds(readAt), List.of(disk), MemoryReading.UNKNOWN, List.of()))
                .build();
    }
}
