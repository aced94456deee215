package io.virtdrift.advice.simulation.requests;

import java.util.function.DoubleConsumer;

/** The mean and percentiles of any number of response times, in fixed memory. Percentiles are right to 0.4%. */
final class ResponseTimes implements DoubleConsumer {
    /** A bucket is a float's exponent and the first seven bits of its fraction. */
    private static final int DROPPED_BITS = 16;

    private static final int FIRST_BUCKET = bucketOf(0x1p-10);

    private final long[] counts = new long[bucketOf(0x1p24) - FIRST_BUCKET];
    private long jobs;
    private double sum;

    @Override
    public void accept(double time) {
        counts[Math.max(0, Math.min(counts.length - 1, bucketOf(time) - FIRST_BUCKET))]++;
        jobs++;
        sum += time;
    }

    /** Both figures are NaN if there was no job. */
    Outcome outcome() {
        return new Outcome(sum / jobs, jobs == 0 ? Double.NaN : percentile(0.99), jobs);
    }

    private double percentile(double share) {
        int bucket = 0;
        for (long seen = counts[0]; seen < share * jobs; seen += counts[bucket]) {
            bucket++;
        }
        return Float.intBitsToFloat(((FIRST_BUCKET + bucket) << DROPPED_BITS) | (1 << (DROPPED_BITS - 1)));
    }

    private static int bucketOf(double time) {
        return Float.floatToRawIntBits((float) time) >> DROPPED_BITS;
    }
}
