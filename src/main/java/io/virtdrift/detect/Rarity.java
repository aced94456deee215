package io.virtdrift.detect;

/**
 * How seldom each metric deviates as far as it does now. It lets a small deviation of a placid metric count for more
 * than the same deviation of a spiky one, whatever their distributions.
 */
final class Rarity {
    private static final int NOTCHES_PER_BIN = 4;
    /** What happens in more than one minute of this many is not rare at all. */
    private static final double COMMON = 120;

    private static final double HALF_LIFE_MINUTES = 7000;

    /** The minutes spent in each bin or above it, so the first holds the total. */
    private final float[][] minutesAtLeast;

    Rarity(int metrics) {
        minutesAtLeast = new float[metrics][LogBuckets.COUNT / NOTCHES_PER_BIN];
    }

    /** Counts the deviation in, and returns the natural logarithm of how many times rarer than common it was. */
    double observe(int metric, double deviation, double minutes) {
        float[] counts = minutesAtLeast[metric];
        int bin = LogBuckets.of(deviation) / NOTCHES_PER_BIN;
        double rarer = counts[0] / ((counts[bin] + 1) * COMMON);
        for (int below = 0; below <= bin; below++) {
            counts[below] += (float) minutes;
        }
        if (counts[0] > 2 * HALF_LIFE_MINUTES) {
            for (int each = 0; each < counts.length; each++) {
                counts[each] /= 2;
            }
        }
        return rarer > 1 ? Math.log(rarer) : 0;
    }

    void keep(Archive archive) {
        archive.perMetric("rarity.minutes", minutesAtLeast);
    }
}
