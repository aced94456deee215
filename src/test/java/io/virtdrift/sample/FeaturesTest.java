package io.virtdrift.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.VmReading;
import io.virtdrift.testing.ScriptedVm;
import java.util.List;
import org.junit.jupiter.api.Test;

final class FeaturesTest {
    private final ScriptedVm vm = new ScriptedVm();
    private final VmReading first = vm.next();

    private double next(Feature feature) {
        return between(first, vm.next())[feature.index()];
    }

    private static double[] between(VmReading earlier, VmReading later) {
        Sampler<VmReading> sampler = Sampler.ofVm();
        sampler.next(earlier);
        return sampler.next(later).sample().values();
    }

    @Test
    void countersBecomeRatesInTheirUnits() {

        assertThat(between(first, vm.next()))
                .containsExactly(0.2, 0, 200 / 1024.0, 0, 0, 100_000, 10, 0.002, 50_000, 0, 500, 0);
    }

    @Test
    void aCounterThatGoesBackIsMissing() {
        vm.writeBytes = -1_000_000;
        assertThat(next(Feature.DISK_WRITE_BYTES_PER_SECOND)).isNaN();
    }

    @Test
    void aNewDisksTotalIsNoSpike() {
        vm.moreDisks.add(new DiskCounters("vdb", 0, 0, 0, 1L << 40, 0, 0, 0, 0, 0));
        assertThat(next(Feature.DISK_WRITE_BYTES_PER_SECOND)).isEqualTo(100_000);
    }

    @Test
    void theWallClockHasNoPartInARate() {
        vm.now = new Moment(vm.now.monotonicNanos(), vm.now.epochMillis() - 3_600_000);
        assertThat(next(Feature.NETWORK_PACKETS_PER_SECOND)).isEqualTo(500);
    }

    @Test
    void throttlingIsToldApartFromSteal() {
        assertThat(new CpuUse(2e9, 8e9, 7e9, 10).share()).isEqualTo(new CpuShare(0.2, 0.1, 0.7));
    }

    @Test
    void portsThatLibvirtReadsAreAddedToTheKernels() {
        vm.slowPorts = List.of(new Port("vhu0", 0, 0, 0, 0, 0, 0, 0, 0));
        VmReading before = vm.next();
        vm.slowPorts = List.of(new Port("vhu0", 0, 1500, 0, 0, 0, 0, 0, 0));
        assertThat(between(before, vm.next())[Feature.NETWORK_PACKETS_PER_SECOND.index()])
                .isEqualTo(600);
    }

    @Test
    void eachLimitIsSetAgainstItsOwnTraffic() {
        vm.limits = List.of(
                new Limit("vda", List.of("vda"), Limit.Kind.TOTAL_REQUESTS, 20, 0),
                new Limit("vda", List.of("vda"), Limit.Kind.WRITE_REQUESTS, 20, 5000),
                new Limit("vdb", List.of("vda", "vdb"), Limit.Kind.WRITE_BYTES, 400_000, 0),
                new Limit("vda", List.of("vda"), Limit.Kind.READ_BYTES, 1, 0),
                new Limit("tap", List.of("tap"), Limit.Kind.RECEIVE_BYTES, 500_000, 0));
        assertThat(LimitUses.between(first, vm.next()))
                .extracting(Limit.Use::ratio)
                .containsExactly(0.5, 1.0, 0.25, 0.0, 0.1);
    }
}
