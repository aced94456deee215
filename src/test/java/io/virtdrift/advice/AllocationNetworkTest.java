package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.state.WeightsFile;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The shipped weights. */
final class AllocationNetworkTest {
    private static final AllocationNetwork SHIPPED = WeightsFile.load(null);

    @Property(seed = "1")
    void kIsNeverMoreThanTheAvailableNodesNorSoFewThatWorkHerds(
            @ForAll @DoubleRange(max = 1e12) double index,
            @ForAll @IntRange(min = 1, max = 10_000) int available,
            @ForAll @IntRange(max = 10_000) int unavailable,
            @ForAll @DoubleRange(max = 1) double load,
            @ForAll @DoubleRange(max = 1) double slowed) {
        Situation situation = new Situation(index, available + unavailable, available, load, slowed);
        for (Candidates k : List.of(SHIPPED.candidates(situation), SHIPPED.candidates(situation.uninformed()))) {
            assertThat(List.of(k.burst(), k.calm()))
                    .allSatisfy(one -> assertThat(one).isBetween(Math.max(1, available / 3), available));
        }
    }

    @Test
    void kFallsAsNodesAreSlowedAndRisesWithLoad() {
        assertThat(inBurst(0.5, 0)).isGreaterThan(85);
        assertThat(inBurst(0.5, 0.4)).isLessThan(70);
        assertThat(inBurst(0.9, 0.4)).isGreaterThan(inBurst(0.1, 0.4));
    }

    @Test
    void theUnitOfArrivalsHardlyMatters() {
        Candidates requests = SHIPPED.candidates(new Situation(10, 100, 100, 0.6, 0.25));
        Candidates packets = SHIPPED.candidates(new Situation(1e6, 100, 100, 0.6, 0.25));
        assertThat(packets.calm()).isCloseTo(requests.calm(), within(6));
    }

    private static int inBurst(double load, double slowed) {
        return SHIPPED.candidates(new Situation(50, 100, 100, load, slowed)).burst();
    }
}
