package io.virtdrift.advice.simulation.requests;

import java.util.SplittableRandom;

/** One interval's jobs: Poisson arrivals of exponential size. The same seed gives the same jobs on every machine. */
final class Jobs {
    private static final int TABLE_BITS = 12;
    private static final int LAST_SLOT = (1 << TABLE_BITS) - 1;

    /** The mean of an exponential variable within each of 4,096 equally likely slots: far quicker than a logarithm. */
    private static final float[] SLOT_MEANS = slotMeans();

    private final SplittableRandom random;
    private final double meanGap;
    private final double intervalLength;
    private double offset;
    private long bits;

    Jobs(long seed, double rate, double intervalLength) {
        random = new SplittableRandom(seed);
        meanGap = 1 / rate;
        this.intervalLength = intervalLength;
    }

    /** Moves to the next job, and returns false at the interval's end. */
    boolean next() {
        bits = random.nextLong();
        offset += meanGap * SLOT_MEANS[(int) bits & LAST_SLOT];
        return offset < intervalLength;
    }

    /** Its arrival, from the start of the interval. */
    double offset() {
        return offset;
    }

    double size() {
        return SLOT_MEANS[(int) (bits >>> TABLE_BITS) & LAST_SLOT];
    }

    /** Forty random bits of its own, for a policy that draws lots. */
    long lots() {
        return bits >>> (2 * TABLE_BITS);
    }

    private static float[] slotMeans() {
        float[] means = new float[LAST_SLOT + 1];
        for (int slot = 0; slot <= LAST_SLOT; slot++) {
            means[slot] = (float) ((tailMass(slot) - tailMass(slot + 1)) * means.length);
        }
        return means;
    }

    /** The integral of x exp(-x) from a slot's lower edge upwards. */
    private static double tailMass(int slot) {
        double survival = 1 - slot / (LAST_SLOT + 1.0);
        return survival == 0 ? 0 : survival * (1 - StrictMath.log(survival));
    }
}
