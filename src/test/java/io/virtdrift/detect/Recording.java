package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;

/** A synthetic machine's samples of every {@link Feature}, from a midnight on, with ways to spoil them. */
final class Recording {
    static final int MINUTE = 60;
    static final int HOUR = 3600;
    static final int DAY = 86_400;
    /** 5 January 2026, a Monday. */
    static final double START_EPOCH_SECONDS = 1_767_571_200;

    static final Feature[] TRAFFIC = {
        Feature.NETWORK_RECEIVE_BYTES_PER_SECOND,
        Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND,
        Feature.NETWORK_PACKETS_PER_SECOND
    };
    static final Feature[] DISK = {
        Feature.DISK_READ_BYTES_PER_SECOND, Feature.DISK_WRITE_BYTES_PER_SECOND, Feature.DISK_REQUESTS_PER_SECOND
    };

    private final Tuning tuning;
    private final int stepSeconds;
    /** Null in a gap. */
    private final double[][] rows;

    Recording(Tuning tuning, int stepSeconds, int seconds, IntFunction<double[]> rowAt) {
        this.tuning = tuning;
        this.stepSeconds = stepSeconds;
        rows = new double[seconds / stepSeconds][];
        Arrays.setAll(rows, row -> rowAt.apply(row * stepSeconds));
    }

    /** The samples from one second on, for so many seconds. */
    Stretch from(int start, int seconds) {
        return new Stretch(rowAt(start), rowAt(start + seconds));
    }

    Stretch from(int start) {
        return new Stretch(rowAt(start), rows.length);
    }

    private int rowAt(int second) {
        return Math.min(rows.length, (second + stepSeconds - 1) / stepSeconds);
    }

    /** Feeds every sample to a detector with the default warm-up. */
    Verdicts play() {
        return from(0).playTo(new Detector(Feature.METRICS, Duration.ofMinutes(15), tuning));
    }

    final class Stretch {
        private final int first;
        private final int end;

        private Stretch(int first, int end) {
            this.first = first;
            this.end = end;
        }

        Stretch times(double factor, Feature... features) {
            for (Feature feature : features) {
                change(feature, (value, done) -> value * factor);
            }
            return this;
        }

        Stretch set(Feature feature, double value) {
            return change(feature, (before, done) -> value);
        }

        /** Gives the change each value, and the share of the stretch that has passed. */
        Stretch change(Feature feature, DoubleBinaryOperator change) {
            for (int row = first; row < end; row++) {
                double done = (double) (row - first) / (end - first);
                rows[row][feature.index()] = change.applyAsDouble(rows[row][feature.index()], done);
            }
            return this;
        }

        void drop() {
            Arrays.fill(rows, first, end, null);
        }

        Verdicts playTo(Scorer scorer) {
            return playTo(scorer, 0);
        }

        Verdicts playTo(Scorer scorer, double clockErrorSeconds) {
            Verdicts verdicts = new Verdicts(scorer);
            int previous = first - 1;
            for (int row = first; row < end; row++) {
                if (rows[row] != null) {
                    int second = row * stepSeconds;
                    scorer.observe(
                            START_EPOCH_SECONDS + clockErrorSeconds + second,
                            (row - previous) * (double) stepSeconds,
                            rows[row]);
                    verdicts.note(second);
                    previous = row;
                }
            }
            return verdicts;
        }
    }
}
