package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.FleetReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Hints;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.testing.Reports;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class HintAdvisorTest {
    private static final Moment NOW = Reports.NOW;
    private static final double NONE = Double.NaN;
    private static final HostReport HOST =
            new HostReport(32, 0.5, 0.5, List.of(), Findings.NONE, Reports.CALM, Condition.NONE);

    private final HintAdvisor advisor = new HintAdvisor(WeightsFile.load(null), 20, 16);

    @Test
    void takesFreshFleetFiguresFromPrometheus() {
        Hints hints = advise(NOW, new FleetReading(NOW, 500, 400, 0.6, 0.1, NONE));
        assertThat(hints.fleet()).isEqualTo(new Hints.Fleet(true, 500, 400, 0.6, 0.1));
        assertThat(hints.candidates()).isEqualTo(hints.calmCandidates()).isBetween(200, 400);
        assertThat(hints.arrivals()).isEqualTo(HOST.burst());
    }

    @Test
    void usesTheSettingsWhenFleetFiguresAreAbsentEmptyOrStale() {
        for (FleetReading fleet : Arrays.asList(
                null,
                new FleetReading(NOW, NONE, NONE, NONE, NONE, NONE),
                new FleetReading(NOW.plusSeconds(-91), 500, 400, 0.6, 0.1, 80))) {
            Hints hints = advise(NOW, fleet);
            assertThat(hints.fleet()).isEqualTo(new Hints.Fleet(false, 20, 16, NONE, NONE));
            assertThat(hints.arrivalsFromFleet()).isFalse();
            assertThat(hints.candidates()).isBetween(8, 16);
        }
    }

    @Test
    void kIsOneWhenNoHostIsAvailable() {
        assertThat(advise(NOW, new FleetReading(NOW, 5, 0, NONE, NONE, NONE)).candidates())
                .isOne();
    }

    @Test
    void theFleetsArrivalsDecideWhichKIsInForceAndEachPollCountsOnce() {
        Hints hints = null;
        for (int second = 0; second < 120; second++) {
            Moment polled = NOW.plusSeconds(second - second % 5);
            hints = advise(
                    NOW.plusSeconds(second), new FleetReading(polled, 100, 100, 0.2, 0.4, second < 100 ? 200 : 900));
            assertThat(hints.arrivals().bursting()).isEqualTo(second >= 100);
        }
        assertThat(hints.arrivalsFromFleet()).isTrue();
        assertThat(hints.arrivals().burstSeconds()).isEqualTo(20);
        assertThat(hints.candidates()).isEqualTo(hints.burstCandidates());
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
    void aHostIsAvailableWithLibvirtAndFreeMemory() {
        HostReport full = new HostReport(32, 0.5, 0.97, List.of(), Findings.NONE, Reports.CALM, Condition.NONE);
        assertThat(advise(NOW, null).hostAvailable()).isTrue();
        assertThat(advisor.advise(NOW, false, List.of(), HOST, null).hostAvailable())
                .isFalse();
        assertThat(advisor.advise(NOW, true, List.of(), full, null).hostAvailable())
                .isFalse();
    }

    private Hints advise(Moment now, FleetReading fleet) {
        return advisor.advise(now, true, List.of(), HOST, fleet);
    }

    private double hostWeight(CpuShare... shares) {
        List<VmReport> vms = Stream.of(shares)
                .map(share -> Reports.vm("web").with(vm -> vm.share = share).build())
                .toList();
        return advisor.advise(NOW, true, vms, HOST, null).hostWeightRatio();
    }
}
