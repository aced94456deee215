package io.virtdrift.sample;

import io.virtdrift.reading.Moment;

/** Makes the monotonic time that the detector needs from recorded times, which may repeat or step back. */
public final class Stopwatch {
    private double latestEpochSeconds = Double.NaN;
    private double latestStepSeconds;
    private long stepsBack;
    private long monotonicNanos;

    /** The sample of a recorded row, which covers the time since the row before. */
    public Sample sampleAt(double epochSeconds, double[] values) {
        double seconds = elapsedUntil(epochSeconds);
        monotonicNanos += Math.round(seconds * 1e9);
        return new Sample(new Moment(monotonicNanos, Math.round(epochSeconds * 1e3)), seconds, values);
    }

    /** The seconds since the previous sample: 0 for the first and for a repeated time. */
    public double elapsedUntil(double epochSeconds) {
        double step = epochSeconds - latestEpochSeconds;
        latestEpochSeconds = epochSeconds;
        if (step < 0) {
            // The clock was set back, as at the end of summer time, while sampling went on at its pace.
            stepsBack++;
            return latestStepSeconds;
        }
        if (step > 0) {
            latestStepSeconds = step;
            return step;
        }
        return 0;
    }

    public long stepsBack() {
        return stepsBack;
    }
}
