package io.virtdrift.advice.simulation.requests;

import io.virtdrift.advice.simulation.Counts;
import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The stretch of a trace that one run plays: a rate for each report interval, where 1 is its highest 10-bin mean. */
public final class Window {
    public static final int BINS = 360;

    private static final int PEAK_BINS = 10;
    private static final int BINS_BEFORE_PEAK = 200;
    private static final int WINDOWS = 3;

    /** A run's first intervals fill the queues ; their jobs are not scored. */
    static final int FIRST_SCORED_BIN = 40;

    private final double[] rates;

    private Window(double[] rates) {
        this.rates = rates;
    }

    /** One window around the highest peak of each third of a trace. Windows with nothing to score are left out. */
    public static List<Window> aroundPeaks(Counts counts, String name) {
        if (counts.size() < BINS) {
            throw new BadInputException(name + " has " + counts.size() + " bins and a run needs " + BINS
                    + "; export a longer time, or use a shorter step");
        }
        int third = (counts.size() - PEAK_BINS + 1) / WINDOWS;
        List<Window> windows = new ArrayList<>();
        for (int part = 0; part < WINDOWS; part++) {
            int peak = peakStart(counts::at, part * third, (part + 1) * third);
            int start = Math.max(0, Math.min(counts.size() - BINS, peak - BINS_BEFORE_PEAK));
            of(IntStream.range(start, start + BINS).mapToDouble(counts::at).toArray())
                    .ifPresent(windows::add);
        }
        if (windows.isEmpty()) {
            throw new BadInputException(
                    name + " has no arrivals to simulate; check that it holds a count for each bin");
        }
        return windows;
    }

    /** Empty if the bins have no arrivals to score. */
    static Optional<Window> of(double[] bins) {
        IntToDoubleFunction counts = bin -> bins[bin];
        if (Arrays.stream(bins, FIRST_SCORED_BIN, BINS).noneMatch(count -> count > 0)) {
            return Optional.empty();
        }
        double peak = sumFrom(counts, peakStart(counts, 0, BINS - PEAK_BINS + 1)) / PEAK_BINS;
        return Optional.of(
                new Window(Arrays.stream(bins).map(count -> count / peak).toArray()));
    }

    double rate(int interval) {
        return rates[interval];
    }

    private static int peakStart(IntToDoubleFunction counts, int from, int to) {
        int best = from;
        double highest = -1;
        for (int start = from; start < to; start++) {
            double sum = sumFrom(counts, start);
            if (sum > highest) {
                highest = sum;
                best = start;
            }
        }
        return best;
    }

    private static double sumFrom(IntToDoubleFunction counts, int start) {
        double sum = 0;
        for (int bin = start; bin < start + PEAK_BINS; bin++) {
            sum += counts.applyAsDouble(bin);
        }
        return sum;
    }
}
