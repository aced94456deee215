package io.virtdrift.detect;

/** How far the daily rhythm can be trusted: not before a day has been seen, nor for a day after an upset. */
final class Trust {
    private double watchedSeconds;
    private double doubtSeconds;

    void advance(SampleClock pace) {
        watchedSeconds += pace.seconds();
        doubtSeconds = Math.max(0, doubtSeconds - pace.seconds());
    }

    /** The machine or the clock has changed. */
    void upset() {
        doubtSeconds = SampleClock.DAY_SECONDS;
    }

    boolean isFirstDay() {
        return watchedSeconds < SampleClock.DAY_SECONDS;
    }

    boolean isInDoubt() {
        return doubtSeconds > 0;
    }

    void keep(Archive archive) {
        watchedSeconds = archive.number("trust.watched-seconds", watchedSeconds);
        doubtSeconds = archive.number("trust.doubt-seconds", doubtSeconds);
    }
}
