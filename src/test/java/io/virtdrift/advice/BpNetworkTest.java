package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class BpNetworkTest {
    /** I, Nt, N and Nub', as published by Chen Peng, Ma Zi-tang, Sun Lei and Sun Dong-dong. Nus' is 0 in each. */
    private static final double[][] PUBLISHED_ROWS = {
        {3650, 9000, 7000, 131},
        {3650, 9000, 4800, 362},
        {3650, 5000, 4000, 247},
        {3650, 5000, 3200, 413},
        {2780, 8000, 6000, 118}
    };

    private static final double LARGEST_NUB = 500;

    @Test
    void subtractsThresholds() {
        BpNetwork network = new BpNetwork(new double[][] {{2, 1}}, new double[][] {{4, 2 - Math.log(3)}});
        // The hidden neuron sums to 0 and gives 1/2, so the output neuron sums to ln 3.
        assertThat(network.answer(new double[] {0.5})[0]).isCloseTo(0.75, within(1e-12));
    }

    @Test
    void theGradientMatchesFiniteDifferences() {
        BpNetwork network = BpNetwork.random(5, 8, 2, new Random(1));
        double[] inputs = {0.3, -0.9, 0.1, 1.7, -1.2};
        double[] targets = {0.2, 0.9};
        double[] answers = network.answer(inputs);
        double[] gradient = network.gradient(inputs, new double[] {answers[0] - targets[0], answers[1] - targets[1]});
        double step = 1e-5;
        for (int weight = 0; weight < network.size(); weight++) {
            double[] axis = new double[network.size()];
            axis[weight] = 1;
            network.move(axis, step);
            double above = network.learn(inputs, targets, 0);
            network.move(axis, -2 * step);
            double below = network.learn(inputs, targets, 0);
            network.move(axis, step);
            assertThat(gradient[weight]).isNotZero().isCloseTo((above - below) / (2 * step), within(1e-9));
        }
    }

    @Test
    void thePublishedFormFitsThePublishedRowsWithinTenNodes() {
        for (int seed = 1; seed <= 5; seed++) {
            Random random = new Random(seed);
            BpNetwork network = BpNetwork.random(3, 3, 2, random);
            List<double[]> rows = new ArrayList<>(List.of(PUBLISHED_ROWS));
            for (int epoch = 0; epoch < 20_000; epoch++) {
                Collections.shuffle(rows, random);
                rows.forEach(row -> network.learn(minMaxScaled(row), new double[] {row[3] / LARGEST_NUB, 0}, 0.5));
            }
            for (double[] row : rows) {
                double[] answers = network.answer(minMaxScaled(row));
                assertThat(answers[0] * LARGEST_NUB).isCloseTo(row[3], within(10.0));
                assertThat(answers[1] * LARGEST_NUB).isLessThan(10);
            }
        }
    }

    private static double[] minMaxScaled(double[] row) {
        return new double[] {(row[0] - 2780) / 870, (row[1] - 5000) / 4000, (row[2] - 3200) / 3800};
    }
}
