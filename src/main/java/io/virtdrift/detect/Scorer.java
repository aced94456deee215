package io.virtdrift.detect;

import io.virtdrift.sample.Resource;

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

    /** Whether the latest sample itself shows the fault. An alarm outlasts it by a little. */
    default boolean deviating() {
        return anomalous();
    }

    /** What the anomaly does to the machine now; none while an alarm waits. */
    default Harm harm() {
        return Harm.NONE;
    }

    /** The symptoms of the next sample on this resource come from a limit that the machine was given. */
    default void excuse(Resource resource) {}

    /** Whether the alarm ended at the latest sample because the change was learned, and not because it went away. */
    default boolean acceptedChange() {
        return false;
    }

    /** The winning neuron, row by row on the map; -1 before the first sample. */
    int neuron();

    default MapView map() {
        return MapView.EMPTY;
    }

    /** The machine was resized or restarted. Any alarm ends, and a new warm-up takes in how it behaves now. */
    default void settle() {}

    /** Ends any alarm, and takes the present levels as normal. A later leak is still one. */
    default void accept() {}

    /** Samples stopped for so long that an alarm needs new evidence. */
    default void interrupt() {}

    /** The same bytes are now {@code factor} times as large a share of the machine's memory, as when a balloon grows. */
    default void rescaleMemory(double factor) {}

    /** The metric that is furthest from its normal. */
    String topMetric();

    /** All that is known about the latest sample. Unlike the other methods, it allocates. */
    Assessment assessment();
}
