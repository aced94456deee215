package io.virtdrift.reading;

import java.util.List;

/** The host's own counters, read once per sample interval. Any may be {@link Unknown}. */
public record HostReading(
        Moment at,
        long bootEpochMillis,
        int cpus,
        long busyMillis,
        long stealMillis,
        long totalMillis,
        List<HostMemory> memory,
        long majorFaults,
        List<DiskCounters> disks,
        NetworkReading uplinks) {}
