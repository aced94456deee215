package io.virtdrift.model;

/**
 * All that is said of the host itself.
 *
 * @param cpus 0 until the host has been read
 * @param cpuUsageRatio over the last sample interval; NaN until known, like {@code memoryUsedRatio}
 */
public record HostReport(int cpus, double cpuUsageRatio, double memoryUsedRatio, Findings findings, BurstState burst) {}
