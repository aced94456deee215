package io.virtdrift.detect;

/** A logarithmic scale of deviations from 1/4096 to 16 that fits a byte, with 16 notches to a doubling. */
final class LogBuckets {
    static final int COUNT = 256;

    private static final int DROPPED_BITS = 19;
    private static final int FIRST = Float.floatToRawIntBits(1f / 4096) >> DROPPED_BITS;

    private LogBuckets() {}

    static int of(double deviation) {
        return Math.max(0, Math.min(COUNT - 1, (Float.floatToRawIntBits((float) deviation) >> DROPPED_BITS) - FIRST));
    }

    /** The upper end of a notch. */
    static double value(int notch) {
        return Float.intBitsToFloat((FIRST + notch + 1) << DROPPED_BITS);
    }
}
