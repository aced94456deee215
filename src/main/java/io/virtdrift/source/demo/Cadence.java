package io.virtdrift.source.demo;

/** Says when a full reading is due: once in each sample interval, at a point of its own. */
final class Cadence {
    private final double intervalSeconds;
    private final double phase;
    private double latestInterval = Double.NEGATIVE_INFINITY;

    /** {@code phase} is in intervals. */
    Cadence(double intervalSeconds, double phase) {
        this.intervalSeconds = intervalSeconds;
        this.phase = phase;
    }

    boolean isDue(double seconds) {
        double interval = Math.floor(seconds / intervalSeconds + phase);
        boolean due = interval > latestInterval;
        latestInterval = interval;
        return due;
    }
}
