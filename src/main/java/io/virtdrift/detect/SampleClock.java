package io.virtdrift.detect;

/**
 * Turns the time between samples into their weight, so that the detector's constants can be durations.
 *
 * <p>A sample weighs the minutes that it covers, and at most one: when sampling is slower than that, a constant in
 * minutes counts samples, because a few averages say no more than a few samples do.
 */
final class SampleClock {
    static final double DAY_SECONDS = 86_400;

    /** Ten samples are evidence enough to count as a minute: those who sample fast want to know soon. */
    private static final double LEAST_EVIDENCE_MINUTES = 0.1;
    /** The daily rhythm hardly changes in less. */
    private static final double LEAST_CLOCK_STEP_SECONDS = 900;

    private double seconds;
    private double epochSeconds = Double.NaN;
    private boolean clockStepped;

    void advance(double epochSeconds, double elapsedSeconds) {
        double elapsed = elapsedSeconds > 0 ? Math.min(elapsedSeconds, DAY_SECONDS * 365) : 0;
        double now = Double.isFinite(epochSeconds) ? epochSeconds : epochSeconds() + elapsed;
        clockStepped = Math.abs(now - this.epochSeconds - elapsed) > LEAST_CLOCK_STEP_SECONDS;
        this.epochSeconds = now;
        if (elapsed > 0) {
            // The sample after a gap does not cover the gap, yet a slower pace is taken up within a few samples.
            seconds = Math.min(elapsed, seconds > 0 ? Math.max(2 * seconds, 1) : 3600);
        }
    }

    /** The time that the latest sample covers. */
    double seconds() {
        return seconds > 0 ? seconds : 1;
    }

    /** The latest sample's weight in learning. */
    double minutes() {
        return seconds >= 60 ? 1 : seconds() / 60;
    }

    /** Its weight in deciding. */
    double evidenceMinutes() {
        return Math.max(minutes(), LEAST_EVIDENCE_MINUTES);
    }

    /** The share of the way that it moves an average which moves by {@code perMinute} in a minute. */
    double share(double perMinute) {
        return 1 - Math.pow(1 - perMinute, evidenceMinutes());
    }

    double epochSeconds() {
        return Double.isNaN(epochSeconds) ? 0 : epochSeconds;
    }

    /** Whether the wall clock disagrees with the monotonic one about the time since the previous sample. */
    boolean clockStepped() {
        return clockStepped;
    }

    void keep(Archive archive) {
        seconds = archive.number("pace.seconds", seconds);
        epochSeconds = archive.number("pace.epoch", epochSeconds);
    }
}
