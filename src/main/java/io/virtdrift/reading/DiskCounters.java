package io.virtdrift.reading;

/** One disk's counters. Any may be {@link Unknown}. */
public record DiskCounters(
        String name,
        long readBytes,
        long readRequests,
        long readNanos,
        long writeBytes,
        long writeRequests,
        long writeNanos,
        long flushRequests,
        long flushNanos,
        long capacityBytes) {}
