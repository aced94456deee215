package io.virtdrift.bench.detection;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The peer that an operator could write in an afternoon: alarm when a metric's mean over a quarter of an hour leaves the range
 * of the last week's such means. It learns an hour late, and nothing from its alarms.
 */
final class PlainRule {
    private static final double QUARTER_SECONDS = 900;
    private static final double WEEK_SECONDS = 7 * 86_400;
    private static final double DELAY_SECONDS = 3600;

    /** On the peers' scale: a tenth of CPU or memory, or a factor of about three in a rate. */
    private static final double MARGIN = 0.1;

    private record Timed(double seconds, double value) {}

    /** The highest of a sliding window, as a queue of falling values. */
    private static final class Highest {
        private final Deque<Timed> waiting = new ArrayDeque<>();
        private final Deque<Timed> falling = new ArrayDeque<>();

        /** Returns how far the value is above the highest so far. */
        double observe(double seconds, double value) {
            while (!waiting.isEmpty() && waiting.peekFirst().seconds() <= seconds - DELAY_SECONDS) {
                Timed due = waiting.pollFirst();
                while (!falling.isEmpty() && falling.peekLast().value() <= due.value()) {
                    falling.pollLast();
                }
                falling.addLast(due);
            }
            while (!falling.isEmpty() && falling.peekFirst().seconds() < seconds - WEEK_SECONDS) {
                falling.pollFirst();
            }
            double excess = falling.isEmpty() ? 0 : value - falling.peekFirst().value();
            if (excess <= MARGIN || seconds < WEEK_SECONDS) {
                waiting.addLast(new Timed(seconds, value));
            }
            return excess;
        }
    }

    private final double[] means;
    private final Highest[] extremes;
    private double seconds;

    PlainRule(int metrics) {
        means = new double[metrics];
        extremes = new Highest[2 * metrics];
        Arrays.setAll(extremes, any -> new Highest());
    }

    /** Above 1 is an alarm. */
    double observe(double elapsedSeconds, double[] values) {
        double share = seconds == 0 ? 1 : Math.min(1, 2 * elapsedSeconds / (QUARTER_SECONDS + elapsedSeconds));
        seconds += elapsedSeconds;
        double excess = 0;
        for (int metric = 0; metric < means.length; metric++) {
            means[metric] += share * (values[metric] - means[metric]);
            excess = Math.max(
                    excess,
                    Math.max(
                            extremes[2 * metric].observe(seconds, means[metric]),
                            extremes[2 * metric + 1].observe(seconds, -means[metric])));
        }
        return excess / MARGIN;
    }
}
