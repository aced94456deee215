package io.virtdrift.sample;

import io.virtdrift.reading.Limit;
import io.virtdrift.reading.Moment;
import java.util.List;

/**
 * What one machine did in one stretch of time.
 *
 * @param seconds the length of the stretch that ends {@code at}
 * @param values one for each of the machine's metrics, NaN where missing; a source may fill the array again
 * @param memoryBytes the memory of which its use is a share, which a balloon changes; NaN if unknown
 */
@SuppressWarnings("ArrayRecordComponent") // A replay makes hundreds of thousands a second, and compares none.
public record Sample(
        Moment at, double seconds, double[] values, double memoryBytes, CpuUse cpu, List<Limit.Use> limits) {
    /** Of a source that has only the values. */
    public Sample(Moment at, double seconds, double[] values) {
        this(at, seconds, values, Double.NaN, CpuUse.UNKNOWN, List.of());
    }
}
