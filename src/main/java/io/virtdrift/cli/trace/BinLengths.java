package io.virtdrift.cli.trace;

import io.virtdrift.sample.Stopwatch;

/** Says how long each row of a trace counted for. A missing row makes a gap, and not a longer bin. */
public final class BinLengths {
    /** A step longer than this many bins has skipped one, unless the step before it was as long. */
    private static final double MOST_JITTER = 1.5;

    private final Stopwatch stopwatch = new Stopwatch();
    private double seconds = Double.NaN;
    private double lastStep;

    /** Of the row with this time; NaN until two times have differed. */
    public double next(double epochSeconds) {
        double step = stopwatch.elapsedUntil(epochSeconds);
        if (step > 0) {
            seconds = step > MOST_JITTER * seconds && step != lastStep ? seconds : step;
            lastStep = step;
        }
        return seconds;
    }
}
