package io.virtdrift.report;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.HostMemory;
import java.util.List;

/**
 * All that is said of the host itself.
 *
 * @param cpus 0 until the host has been read
 * @param cpuUsageRatio over the last sample interval; NaN until known, like {@code memoryUsedRatio}
 */
public record HostReport(
        int cpus,
        double cpuUsageRatio,
        double memoryUsedRatio,
        List<HostMemory> memory,
        Findings findings,
        BurstState burst,
        List<Condition> conditions) {}
