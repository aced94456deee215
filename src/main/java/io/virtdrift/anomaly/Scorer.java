package io.virtdrift.anomaly;

import io.virtdrift.model.Assessment;

/** Scores one machine's samples as they come, and learns from them. Not thread-safe. */
public interface Scorer {
    /**
     * Scores a sample, then learns from it.
     *
     * @param epochSeconds gives only the time of day and week, so it may step either way
     * @param elapsedSeconds monotonic time since the previous sample; large after a gap
     * @param values one per metric, NaN where missing; not kept
     */
    void observe(double epochSeconds, double elapsedSeconds, double[] values);

    /** Whether the warm-up is over. */
    boolean ready();

    /** NaN until ready. */
    double score();

    /** NaN until ready. */
    double threshold();

    boolean anomalous();

    /** The metric that is furthest from its normal. */
    String topMetric();

    /** All that is known about the latest sample. Unlike the other methods, it allocates. */
    Assessment assessment();
}
