package io.virtdrift.source.demo;

import java.util.SplittableRandom;

/** Chance as a function of time, so that any moment can be computed without those before it. */
record Noise(long seed) {
    /** An independent source. */
    Noise fork(long label) {
        return new Noise(mix(seed + label * 0x632be59bd9b4e019L));
    }

    /** Uniform from -1 to 1, and independent for each index. */
    double at(long index) {
        return (mix(seed + index * 0x9e3779b97f4a7c15L) >> 11) / (double) (1L << 52);
    }

    /** From -1 to 1, wandering to a new value in each period. */
    double wander(double seconds, double periodSeconds) {
        double position = seconds / periodSeconds;
        long before = (long) Math.floor(position);
        return at(before) + (position - before) * (at(before + 1) - at(before));
    }

    private static long mix(long bits) {
        return new SplittableRandom(bits).nextLong();
    }
}
