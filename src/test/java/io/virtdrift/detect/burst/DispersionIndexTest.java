package io.virtdrift.detect.burst;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

final class DispersionIndexTest {
    private static final int BINS = 400_000;

    private final Random random = new Random(1);

    @Test
    void poissonArrivalsHaveAnIndexOfOne() {
        DispersionIndex measured = measure(30, () -> KnownBursts.poisson(20, random));
        assertThat(measured.index()).isCloseTo(1, withinPercentage(4));
        assertThat(measured.unitFreeIndex()).isCloseTo(1 / 20.0, withinPercentage(4));
    }

    @Test
    void autocorrelationsAreSummedAndNotSquared() {
        double coefficient = 0.8;
        double[] level = {0};
        // Mean and variance are both 1,000, so the index is the sum alone. Squared, it would be 4.6.
        DoubleSupplier counts = () -> {
            level[0] = coefficient * level[0] + Math.sqrt(1 - coefficient * coefficient) * random.nextGaussian();
            return 1000 + Math.sqrt(1000) * level[0];
        };
        assertThat(measure(150, counts).index()).isCloseTo((1 + coefficient) / (1 - coefficient), withinPercentage(8));
    }

    @Test
    void aMarkovModulatedSourceMatchesItsClosedForm() {
        double[] rates = {5, 25};
        double[] switching = {0.1, 0.3};
        int steps = 20;
        int[] state = {0};
        DoubleSupplier counts = () -> {
            double expected = 0;
            for (int step = 0; step < steps; step++) {
                expected += rates[state[0]] / steps;
                state[0] ^= random.nextDouble() < switching[state[0]] / steps ? 1 : 0;
            }
            return KnownBursts.poisson(expected, random);
        };
        double exact = 1
                + 2
                        * switching[0]
                        * switching[1]
                        * Math.pow(rates[0] - rates[1], 2)
                        / (Math.pow(switching[0] + switching[1], 2)
                                * (rates[0] * switching[1] + rates[1] * switching[0]));
        assertThat(measure(100, counts).index()).isCloseTo(exact, withinPercentage(8));
    }

    @Test
    void onlyTheIndexScalesWithTheUnit() {
        DispersionIndex requests = new DispersionIndex(30, 300);
        DispersionIndex bytes = new DispersionIndex(30, 300);
        for (int bin = 0; bin < 500; bin++) {
            double count = KnownBursts.poisson(50, random);
            requests.observe(count);
            bytes.observe(4096 * count);
        }
        assertThat(bytes.index()).isCloseTo(4096 * requests.index(), withinPercentage(1e-6));
        assertThat(bytes.unitFreeIndex()).isCloseTo(requests.unitFreeIndex(), withinPercentage(1e-6));
    }

    @Test
    void aStreamThatFallsSilentSettlesAtZero() {
        DispersionIndex index = new DispersionIndex(30, 300);
        index.observe(1e6);
        assertThat(index.index()).isNaN();
        for (int bin = 0; bin < BINS; bin++) {
            index.observe(0);
        }
        assertThat(List.of(index.index(), index.unitFreeIndex())).containsOnly(0.0);
    }

    private static DispersionIndex measure(int lags, DoubleSupplier counts) {
        DispersionIndex index = new DispersionIndex(lags, BINS);
        DoubleStream.generate(counts).limit(BINS).forEach(index::observe);
        return index;
    }
}
