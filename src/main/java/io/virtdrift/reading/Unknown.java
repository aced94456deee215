package io.virtdrift.reading;

/** Missing is never zero: a {@code long} that is not known holds {@link #VALUE}, and a {@code double} holds NaN. */
public final class Unknown {
    public static final long VALUE = -1;

    private Unknown() {}

    public static boolean is(long value) {
        return value < 0;
    }

    /** The value in another unit, or NaN. */
    public static double scaled(long value, double factor) {
        return is(value) ? Double.NaN : value * factor;
    }

    /** A sum is known only if both terms are. */
    public static long sum(long first, long second) {
        return is(first) || is(second) ? VALUE : first + second;
    }
}
