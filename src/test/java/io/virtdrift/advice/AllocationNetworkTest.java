package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.state.WeightsFile;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped weights. */
final class AllocationNetworkTest {
    private static final AllocationNetwork SHIPPED = WeightsFile.load(null);

    @Property(seed = "1")
    void kIsWithinTheAvailableHostsAndNeverSoSmallThatVmsHerd(
            @ForAll @DoubleRange(max = 1e12) double index,
            @ForAll @IntRange(min = 1, max = 10_000) int available,
            @ForAll @IntRange(max = 10_000) int unavailable,
            @ForAll @DoubleRange(max = 1) double load,
            @ForAll @DoubleRange(max = 1) double slowed,
            @ForAll @DoubleRange(max = 1e4) double starts,
            @ForAll boolean bursting) {
        Situation situation = new Situation(index, available + unavailable, available, load, slowed, starts);
        assertThat(List.of(
                        SHIPPED.candidates(situation, bursting), SHIPPED.candidates(situation.uninformed(), bursting)))
                .allSatisfy(k -> assertThat(k).isBetween(Math.max(1, available / 20), available));
        assertThat(SHIPPED.candidates(situation.withoutStarts(), true))
                .isGreaterThanOrEqualTo(SHIPPED.candidates(situation.withoutStarts(), false));
    }

    @ParameterizedTest
    @CsvSource({"20, true, 2", "200, true, 2", "1000, true, 2", "20, false, 1.5", "200, false, 1.5", "1000, false, 1.5"
    })
    void kIsSmallWhenCalmAndWidensInABurst(int hosts, boolean unequalOdds, double leastWidening) {
        int calm = SHIPPED.candidates(new Situation(1, hosts, hosts, 0.55, 0, 0.012 * hosts, unequalOdds), false);
        int burst =
                SHIPPED.candidates(new Situation(hosts / 2.0, hosts, hosts, 0.55, 0, 0.4 * hosts, unequalOdds), true);

        assertThat(calm).isLessThanOrEqualTo(hosts * 35 / 100);
        assertThat((double) burst).isGreaterThanOrEqualTo(leastWidening * calm);
    }

    @Test
    void aFleetThatHasHadBurstsKeepsAWiderKForTheNextOneWhichIsSeenLate() {
        assertThat(SHIPPED.candidates(new Situation(400, 200, 200, 0.55, 0, 2), false))
                .isGreaterThan(SHIPPED.candidates(new Situation(1, 200, 200, 0.55, 0, 2), false));
    }
}
