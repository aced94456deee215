package io.virtdrift.backtest;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The shape of some series of any length, in bounded space. It keeps the lowest and the highest value of each run of
 * samples, so that no spike is lost. Runs in and around episodes have a length of their own, and stay short for as long
 * as they are the fewer.
 */
final class Outline {
    static final int MOST_RUNS = 3000;

    /** A fault begins some samples before its alarm does. */
    private static final int MARGIN_SAMPLES = 32;

    private final int series;
    private final Deque<Held> held = new ArrayDeque<>();
    private List<Run> runs = new ArrayList<>();
    private long calmLength = 1;
    private long closeLength = 1;
    private int closeSamplesLeft;

    @SuppressWarnings("ArrayRecordComponent") // It is only held, and never compared.
    private record Held(double seconds, double[] values) {}

    Outline(int series) {
        this.series = series;
    }

    /** Times must not fall. It keeps the array. */
    void add(double seconds, double[] values, boolean inEpisode) {
        held.addLast(new Held(seconds, values));
        closeSamplesLeft = inEpisode ? 2 * MARGIN_SAMPLES + 1 : closeSamplesLeft;
        if (held.size() > MARGIN_SAMPLES) {
            release();
        }
    }

    /** No sample follows. */
    void finish() {
        while (!held.isEmpty()) {
            release();
        }
    }

    private void release() {
        Held sample = held.removeFirst();
        boolean close = closeSamplesLeft > 0;
        closeSamplesLeft = Math.max(0, closeSamplesLeft - 1);
        if (runs.isEmpty() || !fits(runs.get(runs.size() - 1), 1, close)) {
            if (runs.size() == MOST_RUNS) {
                thin();
            }
            runs.add(new Run(sample.seconds(), series, close));
        }
        Run run = runs.get(runs.size() - 1);
        run.lastSeconds = sample.seconds();
        run.samples++;
        for (int one = 0; one < series; one++) {
            run.add(one, (float) sample.values()[one]);
        }
    }

    /** Episodes that are too many to be set apart end up with the length of the calm. */
    private boolean fits(Run run, long samples, boolean close) {
        return (run.close == close || (closeLength == calmLength && calmLength > 1))
                && run.samples + samples <= (close ? closeLength : calmLength);
    }

    private void thin() {
        while (runs.size() > MOST_RUNS * 3 / 4) {
            if (closeLength < calmLength
                    && 2 * runs.stream().filter(run -> run.close).count() >= runs.size() - 1) {
                closeLength *= 2;
            } else {
                calmLength *= 2;
            }
            List<Run> fewer = new ArrayList<>();
            for (Run run : runs) {
                if (!fewer.isEmpty() && fits(fewer.get(fewer.size() - 1), run.samples, run.close)) {
                    fewer.get(fewer.size() - 1).append(run);
                } else {
                    fewer.add(run);
                }
            }
            closeLength = fewer.size() == runs.size() ? Math.min(calmLength, 4 * closeLength) : closeLength;
            runs = fewer;
        }
    }

    /** How many samples each pair of points stands for, away from episodes; 1 if the points are the samples. */
    long runLength() {
        return calmLength;
    }

    double[] times() {
        return points(run -> run.firstSeconds, run -> run.lastSeconds);
    }

    /** One for each of {@link #times}; NaN where the series was missing. */
    double[] values(int one) {
        return points(run -> run.earlier[one], run -> run.later[one]);
    }

    private double[] points(ToDoubleFunction<Run> first, ToDoubleFunction<Run> second) {
        return runs.stream()
                .flatMapToDouble(run -> DoubleStream.of(first.applyAsDouble(run), second.applyAsDouble(run))
                        .limit(run.samples))
                .toArray();
    }

    /** Each series' two extremes, in the order in which they came. */
    private static final class Run {
        final double firstSeconds;
        final float[] earlier;
        final float[] later;
        final boolean close;
        double lastSeconds;
        long samples;

        Run(double firstSeconds, int series, boolean close) {
            this.close = close;
            this.firstSeconds = firstSeconds;
            earlier = new float[series];
            Arrays.fill(earlier, Float.NaN);
            later = earlier.clone();
        }

        void append(Run next) {
            lastSeconds = next.lastSeconds;
            samples += next.samples;
            for (int one = 0; one < earlier.length; one++) {
                add(one, next.earlier[one]);
                add(one, next.later[one]);
            }
        }

        void add(int one, float value) {
            float low = Math.min(earlier[one], later[one]);
            float high = Math.max(earlier[one], later[one]);
            if (Float.isNaN(low)) {
                earlier[one] = value;
                later[one] = value;
            } else if (value < low || value > high) {
                earlier[one] = value < low ? high : low;
                later[one] = value;
            }
        }
    }
}
