package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.Backend;
import io.virtdrift.reading.FleetReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Hints;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Severity;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.testing.Reports;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class HintAdvisorTest {
    private static final Moment NOW = Reports.NOW;
    private static final double NONE = Double.NaN;
    private static final HostReport HOST = host(0.5, Condition.NONE);

    private final HintAdvisor advisor = new HintAdvisor(WeightsFile.load(null), 20, 16);

    @Test
    void takesFreshFleetFiguresFromPrometheus() {
        Hints hints = advise(new FleetReading(NOW, 500, 400, 0.6, 0.1, List.of()));

        assertThat(hints.fleet()).isEqualTo(new Hints.Fleet(true, 500, 400, 0.6, 0.1));
        assertThat(hints.candidates()).isEqualTo(hints.calmCandidates()).isBetween(20, 200);
    }

    @Test
    void usesTheSettingsWhenFleetFiguresAreAbsentEmptyOrStale() {
        for (FleetReading fleet : Arrays.asList(
                null,
                new FleetReading(NOW, NONE, NONE, NONE, NONE, List.of()),
                new FleetReading(NOW.plusSeconds(-91), 500, 400, 0.6, 0.1, List.of(80.0)))) {
            Hints hints = advise(fleet);

            assertThat(hints.fleet()).isEqualTo(new Hints.Fleet(false, 20, 16, NONE, NONE));
            assertThat(hints.arrivalsFromFleet()).isFalse();
            assertThat(hints.candidates()).isBetween(2, 16);
        }
    }

    @Test
    void kIsOneWhenNoHostIsAvailable() {
        assertThat(advise(new FleetReading(NOW, 5, 0, NONE, NONE, List.of())).candidates())
                .isOne();
    }

    @Test
    void theFleetsVmStartsDecideWhichKIsInForce() {
        List<Double> minutes = new ArrayList<>(
                IntStream.range(0, 100).mapToObj(minute -> 2.0 + minute % 2).toList());
        Hints calm = advise(new FleetReading(NOW.plusSeconds(-5), 200, 200, 0.5, 0, List.copyOf(minutes)));
        minutes.addAll(List.of(40.0, 80.0));
        Hints burst = advise(new FleetReading(NOW, 200, 200, 0.5, 0, minutes));

        assertThat(List.of(calm, burst))
                .allMatch(Hints::arrivalsFromFleet)
                .map(hints -> hints.arrivals().bursting())
                .containsExactly(false, true);
        assertThat(burst.candidates()).isEqualTo(burst.burstCandidates()).isGreaterThan(calm.candidates() * 3 / 2);
    }

    @Test
    void withoutPrometheusThisHostsStartsStandInAndItsPacketsDoNot() {
        BurstState packets = new BurstState(900, 9, true, 1, 9, 1e5, 100);
        HostReport flooded = new HostReport(32, 0.5, 0.5, List.of(), Findings.NONE, packets, Condition.NONE);

        assertThat(IntStream.range(0, 13)
                        .mapToObj(minute -> advisor.advise(
                                        Readings.ofVms(NOW.plusSeconds(60 * minute), List.of()),
                                        false,
                                        List.of(),
                                        flooded,
                                        15L * Math.max(0, minute - 10))
                                .arrivals()
                                .bursting())
                        .toList()
                        .indexOf(true))
                .isEqualTo(12);
    }

    @Test
    void theHostsWeightCountsStolenTimeButNotQuotasOrIdleVms() {
        assertThat(hostWeight(new CpuShare(0.5, 0.5, 0), new CpuShare(1, 0, 0), CpuShare.UNKNOWN))
                .isEqualTo(0.75);
        assertThat(hostWeight(new CpuShare(0.5, 0, 0.5))).isOne();
        assertThat(hostWeight(new CpuShare(0.002, 0.002, 0))).isGreaterThan(0.99);
        assertThat(hostWeight()).isOne();
    }

    @Test
    void aHostThatIsDrainedBlindOrFullTakesNoVm() {
        assertThat(HostObstacle.of(false, true, HOST, List.of())).isNull();
        assertThat(HostObstacle.of(true, true, HOST, List.of())).isEqualTo(Hints.Obstacle.DRAINED);
        assertThat(HostObstacle.of(false, false, HOST, List.of())).isEqualTo(Hints.Obstacle.LIBVIRT);
        assertThat(HostObstacle.of(false, true, host(0.97, Condition.NONE), List.of()))
                .isEqualTo(Hints.Obstacle.MEMORY);
    }

    @Test
    void onlyTroubleThatIsTheHostsOwnTakesItOut() {
        Condition failing = new Condition(Condition.Kind.FAILING_REQUESTS, "", NONE);
        Condition filling = new Condition(Condition.Kind.POOL_FILLING, "", NONE);

        assertThat(List.of(
                        new Condition(Condition.Kind.STARVED, "", NONE),
                        failing.blaming(new Backend("local", "/", true))))
                .allMatch(HintAdvisorTest::takesHostOut);
        assertThat(List.of(
                        new Condition(Condition.Kind.HUNG, "", NONE).with(Severity.CRITICAL),
                        new Condition(Condition.Kind.CRASHED, "", NONE),
                        failing.blaming(new Backend("ceph", "volumes", false))))
                .noneMatch(HintAdvisorTest::takesHostOut);
        assertThat(HostObstacle.of(false, true, host(0.5, List.of(filling)), List.of()))
                .isNull();
        assertThat(HostObstacle.of(false, true, host(0.5, List.of(filling.with(Severity.CRITICAL))), List.of()))
                .isEqualTo(Hints.Obstacle.TROUBLE);
    }

    private static boolean takesHostOut(Condition ofVm) {
        return HostObstacle.of(
                        false, true, HOST, List.of(Reports.vm("web").build().with(List.of(ofVm))))
                == Hints.Obstacle.TROUBLE;
    }

    private static HostReport host(double memoryUsedRatio, List<Condition> conditions) {
        return new HostReport(32, 0.5, memoryUsedRatio, List.of(), Findings.NONE, Reports.CALM, conditions);
    }

    private Hints advise(FleetReading fleet) {
        return advisor.advise(
                new Readings(NOW, true, List.of(), List.of(), null, null, fleet, List.of()), false, List.of(), HOST, 0);
    }

    private double hostWeight(CpuShare... shares) {
        List<VmReport> vms = Stream.of(shares)
                .map(share -> Reports.vm("web").with(vm -> vm.share = share).build())
                .toList();
        return advisor.advise(Readings.ofVms(NOW, List.of()), false, vms, HOST, 0)
                .hostWeightRatio();
    }
}
