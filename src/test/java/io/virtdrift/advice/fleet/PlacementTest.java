package io.virtdrift.advice.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.detect.burst.BurstState;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class PlacementTest {
    private static final long GIB = 1L << 30;
    private static final VmSize SIZE = new VmSize(4, MemoryPages.ordinary(8 * GIB));

    private static FleetHost host(String name, double busyRatio, double pastPeakRatio) {
        return new FleetHost(name, "", 32, 32 * busyRatio, 1, pastPeakRatio, MemoryPages.ordinary(64 * GIB));
    }

    private static Shortlist all(VmSize size, FleetHost... fleet) {
        return Placement.of(
                        List.of(fleet),
                        size,
                        BurstState.NONE,
                        (situation, bursting) -> situation.available(),
                        Shortlist.Ranking.PEAKS,
                        new SplittableRandom(1))
                .orElseThrow()
                .shortlist();
    }

    @Test
    void ranksByComingPeaksAndGivesABusyHostFarSmallerOdds() {
        Shortlist list = all(SIZE, host("busy", 0.84, 0.84), host("nightly", 0.1, 0.95), host("steady", 0.21, 0.25));

        assertThat(list.hosts()).map(FleetHost::name).containsExactly("steady", "nightly", "busy");
        assertThat(list.odds(0)).isGreaterThan(50 * list.odds(2));
        SplittableRandom random = new SplittableRandom(1);
        assertThat(Stream.generate(() -> list.draw(random))
                                .limit(4000)
                                .filter(list.hosts().get(1)::equals)
                                .count()
                        / 4000.0)
                .isCloseTo(list.odds(1), within(0.02));
    }

    @Test
    void offersOnlyHostsThatAreAvailableAndThatTheVmFitsOn() {
        FleetHost[] fleet = {
            host("plain", 0.5, 0),
            new FleetHost("drained", "is drained", 32, 0, 1, 0, MemoryPages.ordinary(64 * GIB)),
            new FleetHost("tiny", "", 2, 0, 1, 0, MemoryPages.ordinary(64 * GIB)),
            new FleetHost("huge-pages", "", 32, 0, 1, 0, new MemoryPages(Map.of("ordinary", GIB, "1GiB", 200 * GIB)))
        };

        assertThat(all(SIZE, fleet).hosts()).map(FleetHost::name).containsExactly("plain");
        assertThat(all(new VmSize(4, new MemoryPages(Map.of("1GiB", 8 * GIB))), fleet)
                        .hosts())
                .map(FleetHost::name)
                .containsExactly("huge-pages");
    }

    @Test
    void aPeakGoesWithTheVmsThatHaveLeft() {
        PastPeak peak = new PastPeak(25);
        peak.observe(0.8, 100);
        assertThat(peak.ratio()).isEqualTo(0.2);
        peak.observe(0.3, Double.NaN);
        peak.observe(Double.NaN, 10);
        assertThat(peak.ratio()).isEqualTo(0.3);
    }
}
