package io.virtdrift.model;

import java.util.List;

/** What only QEMU knows. It is read once per sample interval, and each new one makes a sample for the detector. */
public record QemuReading(Moment at, List<DiskCounters> disks, MemoryReading memory) {}
