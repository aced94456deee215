package io.virtdrift.reading;

/** A point in time on both clocks. Rates and ages use the monotonic one, which never steps. */
public record Moment(long monotonicNanos, long epochMillis) {
    /** A time of which only the wall clock is known. */
    public static Moment past(long epochMillis) {
        return new Moment(epochMillis * 1_000_000, epochMillis);
    }

    public double secondsSince(Moment earlier) {
        return (monotonicNanos - earlier.monotonicNanos) / 1e9;
    }

    public double epochSeconds() {
        return epochMillis / 1e3;
    }

    public Moment plusSeconds(double seconds) {
        return new Moment(monotonicNanos + Math.round(seconds * 1e9), epochMillis + Math.round(seconds * 1e3));
    }
}
