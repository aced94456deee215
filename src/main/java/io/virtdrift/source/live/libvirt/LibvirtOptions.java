package io.virtdrift.source.live.libvirt;

import java.time.Duration;

/**
 * How VMs are read.
 *
 * @param timeout how long an answer may take
 * @param kernelReadings whether the kernel supplies what it can, in libvirt's place
 * @param riskDiskStalls whether disk counters are read even where no call for them is safe
 */
public record LibvirtOptions(
        String uri, Duration sampleInterval, Duration timeout, boolean kernelReadings, boolean riskDiskStalls) {}
