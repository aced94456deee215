package io.virtdrift.advice.simulation;

import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The stretch of a trace that one run plays: a rate for each report interval, where 1 is its highest 10-bin mean. */
public final class Window {
    public static final int BINS = 360;

    private static final int PEAK_BINS = 10;
    private static final int BINS_BEFORE_PEAK = 200;
    private static final int WINDOWS = 3;

    /** A run's first intervals fill the queues and warm the burst detector up; their jobs are not scored. */
    static final int FIRST_SCORED_BIN = 40;

    private final double[] rates;

    private Window(double[] rates) {
        this.rates = rates;
    }

    /** One window around the highest peak of each third of a trace. Windows with nothing to score are left out. */
    public static List<Window> aroundPeaks(double[] counts, String name) {
        if (counts.length < BINS) {
            throw new BadInputException(name + " has " + counts.length + " bins and a run needs " + BINS
                    + "; export a longer time, or use a shorter step");
        }
        int third = (counts.length - PEAK_BINS + 1) / WINDOWS;
        List<Window> windows = new ArrayList<>();
        for (int part = 0; part < WINDOWS; part++) {
            int peak = peakStart(counts, part * third, (part + 1) * third);
            at(counts, Math.max(0, Math.min(counts.length - BINS, peak - BINS_BEFORE_PEAK)))
                    .ifPresent(windows::add);
        }
        if (windows.isEmpty()) {
            throw new BadInputException(
                    name + " has no arrivals to simulate; check that it holds a count for each bin");
        }
        return windows;
    }

    /** The window that starts at a bin, unless it has no arrivals to score. */
    public static Optional<Window> at(double[] counts, int start) {
        double[] bins = Arrays.copyOfRange(counts, start, start + BINS);
        if (Arrays.stream(bins, FIRST_SCORED_BIN, BINS).noneMatch(count -> count > 0)) {
            return Optional.empty();
        }
        double peak = sumFrom(bins, peakStart(bins, 0, BINS - PEAK_BINS + 1)) / PEAK_BINS;
        return Optional.of(
                new Window(Arrays.stream(bins).map(count -> count / peak).toArray()));
    }

    double rate(int interval) {
        return rates[interval];
    }

    private static int peakStart(double[] counts, int from, int to) {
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

    private static double sumFrom(double[] counts, int start) {
        double sum = 0;
        for (int bin = start; bin < start + PEAK_BINS; bin++) {
            sum += counts[bin];
        }
        return sum;
    }
}
