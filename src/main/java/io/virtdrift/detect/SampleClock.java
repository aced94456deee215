package io.virtdrift.detect;

import io.virtdrift.sample.Gaps;

/** Says how much time each sample covers, so that the detector's constants can be durations. */
final class SampleClock {
    static final String EPOCH_FIELD = "pace.epoch";
    static final String WATCHED_FIELD = "pace.watched-seconds";

    /** A sample that comes late does not cover the wait, yet a slower pace is taken up within a few samples. */
    private static final double MOST_SLOWING = 2;

    /** A few samples in quick succession do not make the next one late. */
    private static final double MOST_QUICKENING = 0.9;

    private double usualSeconds;
    private double seconds;
    private double epochSeconds;
    private boolean afterGap;
    private double watchedSeconds;
    private long day;

    void advance(double epochSeconds, double elapsedSeconds) {
        double elapsed = elapsedSeconds > 0 ? Math.min(elapsedSeconds, Tuning.DAY) : 0;
        this.epochSeconds = Double.isFinite(epochSeconds) ? epochSeconds : this.epochSeconds + elapsed;
        afterGap = usualSeconds > 0 && Gaps.isGap(elapsed, usualSeconds);
        seconds = usualSeconds > 0 ? Math.min(elapsed, MOST_SLOWING * usualSeconds) : elapsed;
        usualSeconds = seconds > 0 ? Math.max(seconds, MOST_QUICKENING * usualSeconds) : usualSeconds;
    }

    /** Counts the latest sample as watched, and returns whether a new day begins with it. */
    boolean watch() {
        watchedSeconds += seconds;
        long before = day;
        day = (long) (watchedSeconds / Tuning.DAY);
        return day != before;
    }

    double watchedSeconds() {
        return watchedSeconds;
    }

    /** Whole days that have been watched, so neither a step of the clock nor a long stop makes a machine forget. */
    long day() {
        return day;
    }

    /** The time that the latest sample covers: 0 for the first of a file, and for a repeated time. */
    double seconds() {
        return seconds;
    }

    boolean isAfterGap() {
        return afterGap;
    }

    /** The share of the way that the latest sample moves an average with this time constant. */
    double share(double timeConstantSeconds) {
        return 1 - Math.exp(-seconds / timeConstantSeconds);
    }

    double epochSeconds() {
        return epochSeconds;
    }

    /** From 0 to 23, in UTC. */
    int hour() {
        return Math.floorMod((long) Math.floor(epochSeconds / Tuning.HOUR), FallRecords.HOURS);
    }

    void keep(Archive archive) {
        usualSeconds = archive.number("pace.seconds", usualSeconds);
        epochSeconds = archive.number(EPOCH_FIELD, epochSeconds);
        watchedSeconds = archive.number(WATCHED_FIELD, watchedSeconds);
        day = (long) (watchedSeconds / Tuning.DAY);
    }
}
