package io.virtdrift.backtest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The shape of some series of any length, in bounded space. It keeps the lowest and the highest value of each run of
 * samples, so that no spike is lost, and doubles the runs' length whenever there are too many.
 */
final class Outline {
    static final int MOST_RUNS = 3000;

    private final int series;
    private final List<Run> runs = new ArrayList<>();
    private long runLength = 1;

    Outline(int series) {
        this.series = series;
    }

    /** Times must not fall. */
    void add(double seconds, double[] values) {
        if (runs.isEmpty() || runs.get(runs.size() - 1).samples == runLength) {
            if (runs.size() == MOST_RUNS) {
                halve();
            }
            runs.add(new Run(seconds, series));
        }
        Run run = runs.get(runs.size() - 1);
        run.lastSeconds = seconds;
        run.samples++;
        for (int one = 0; one < series; one++) {
            run.add(one, (float) values[one]);
        }
    }

    private void halve() {
        for (int kept = 0; kept < MOST_RUNS / 2; kept++) {
            Run first = runs.get(2 * kept);
            Run second = runs.get(2 * kept + 1);
            first.lastSeconds = second.lastSeconds;
            first.samples += second.samples;
            for (int one = 0; one < series; one++) {
                first.add(one, second.earlier[one]);
                first.add(one, second.later[one]);
            }
            runs.set(kept, first);
        }
        runs.subList(MOST_RUNS / 2, MOST_RUNS).clear();
        runLength *= 2;
    }

    /** How many samples each pair of points stands for; 1 if the points are the samples. */
    long runLength() {
        return runLength;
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
        double lastSeconds;
        long samples;

        Run(double firstSeconds, int series) {
            this.firstSeconds = firstSeconds;
            earlier = new float[series];
            Arrays.fill(earlier, Float.NaN);
            later = earlier.clone();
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
