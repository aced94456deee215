package io.virtdrift.source.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real engine finds what the demo promises. */
class SimulatedHostTest {
    private static final Set<Watch> WITHOUT_RULES = EnumSet.complementOf(EnumSet.of(Watch.IGNORED));

    @ParameterizedTest
    @ValueSource(ints = {2, 14, 20})
    void theStoryPlaysAtAnyHour(int hour) {
        Rehearsal demo = new Rehearsal(16, hour, hour);
        assertThat(demo.findings()).contains("db-1 disk_latency_seconds");
        assertThat(demo.report().vms()).extracting(VmReport::watch).containsAll(WITHOUT_RULES);
        assertThat(demo.report().episodes())
                .filteredOn(episode -> episode.machine().displayName().equals("db-1"))
                .as("the present fault and an earlier one")
                .hasSize(2);
        assertThat(demo.findingsOver(Duration.ofMinutes(1), 1)).contains("lb-1 burst", "host burst");
        assertThat(demo.findingsOver(Duration.ofMinutes(4), 1))
                .contains("cache-1 leak", "build-1 suspect", "build-1 cpu_usage_ratio", "web-1 cpu_steal_ratio")
                .allMatch(finding -> finding.matches("(db|lb|cache|build|web)-1 .*|host burst"));
    }

    @Test
    void theFaultsStillShowAfterTwoDays() {
        Rehearsal demo = new Rehearsal(16, 1, 9);
        demo.findingsOver(Duration.ofDays(2), 60);
        assertThat(demo.findingsOver(Duration.ofMinutes(80), 3))
                .anyMatch(finding -> finding.matches("db-. disk_latency_seconds"))
                .anyMatch(finding -> finding.matches("cache-. leak"))
                .anyMatch(finding -> finding.matches("build-. suspect"))
                .anyMatch(finding -> finding.matches("web-. cpu_steal_ratio"))
                .contains("lb-1 burst");
        assertThat(demo.report().vms()).extracting(VmReport::watch).containsAll(WITHOUT_RULES);
    }

    @Test
    void aThousandVmsAreDistinctAndScoredAtOnce() {
        List<VmReport> vms = new Rehearsal(1000, 1, 11).report().vms();
        assertThat(vms.stream().map(VmReport::name).distinct()).hasSize(1000);
        assertThat(vms.stream().map(VmReport::uuid).distinct()).hasSize(1000);
        assertThat(vms.stream().filter(vm -> vm.watch() == Watch.SCORED)).hasSize(995);
        assertThat(vms.stream().filter(VmReport::anomalous).count()).isBetween(1L, 4L);
    }

    @Test
    void aSeedDecidesTheReadings() {
        Moment launch = new Moment(0, 1_700_000_000_000L);
        Function<Long, Readings> first = seed ->
                new SimulatedHost(16, seed, Duration.ofSeconds(15), Duration.ofMinutes(15), launch).read(launch);
        assertThat(first.apply(5L)).isEqualTo(first.apply(5L)).isNotEqualTo(first.apply(6L));
    }
}
