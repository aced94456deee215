package io.virtdrift.advice.simulation.requests;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * How fast each VM runs as its neighbours come and go.
 *
 * <p>Each VM has a work clock, which advances at its speed. On that clock it is an ordinary queue, so a job that spans
 * a change of speed is timed exactly.
 */
final class Speeds {
    private static final double QUIET_LEVEL = 0.02;
    private static final double QUIETENING_CHANCE = 1 / 60.0;

    /** Each VM's work clock at the start of each interval, and at the end of the last. */
    private final double[][] clocks;

    private final double intervalLength;

    Speeds(Scenario scenario, SplittableRandom random) {
        intervalLength = scenario.intervalLength();
        clocks = new double[Window.BINS + 1][scenario.nodes()];
        double share = scenario.noisyShare();
        double disturbingChance = QUIETENING_CHANCE * share / (1 - share);
        double[] levels = new double[scenario.nodes()];
        Arrays.setAll(levels, node -> random.nextDouble() < share ? noisyLevel(random) : QUIET_LEVEL);
        for (int interval = 0; interval < Window.BINS; interval++) {
            for (int node = 0; node < levels.length; node++) {
                double stolen = levels[node] * (0.7 + 0.6 * random.nextDouble());
                clocks[interval + 1][node] = clocks[interval][node] + (1 - stolen) * intervalLength;
                boolean noisy = levels[node] > QUIET_LEVEL;
                if (random.nextDouble() < (noisy ? QUIETENING_CHANCE : disturbingChance)) {
                    levels[node] = noisy ? QUIET_LEVEL : noisyLevel(random);
                }
            }
        }
    }

    double speed(int node, int interval) {
        return (clocks[interval + 1][node] - clocks[interval][node]) / intervalLength;
    }

    double workClock(int node, int interval) {
        return clocks[interval][node];
    }

    /** The interval, from {@code earliest} on, in which a work clock shows this. The last one lasts for ever. */
    int intervalOf(int node, double work, int earliest) {
        int interval = earliest;
        while (interval < Window.BINS - 1 && clocks[interval + 1][node] < work) {
            interval++;
        }
        return interval;
    }

    /** The time at which a work clock shows this, given the interval. */
    double timeOf(int node, double work, int interval) {
        double start = clocks[interval][node];
        return intervalLength * (interval + (work - start) / (clocks[interval + 1][node] - start));
    }

    private static double noisyLevel(SplittableRandom random) {
        return 0.3 + 0.4 * random.nextDouble();
    }
}
