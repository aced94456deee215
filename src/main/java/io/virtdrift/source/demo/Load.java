package io.virtdrift.source.demo;

/** What a VM is doing at one moment. Ratios are of its vCPUs' time or of its memory, and the rest is per second. */
final class Load {
    double cpuRatio;
    double stealRatio;
    double throttledRatio;
    double memoryRatio;
    double majorFaults;
    double readBytes;
    double writeBytes;
    double diskLatencySeconds;
    double packets;
    double drops;
}
