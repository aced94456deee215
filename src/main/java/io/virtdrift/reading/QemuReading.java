package io.virtdrift.reading;

import java.util.List;

/**
 * What is read once per sample interval. Each new one makes a sample for the detector.
 *
 * @param ports those that the kernel cannot see, in a VM that has others which it can
 */
public record QemuReading(Moment at, List<DiskCounters> disks, MemoryReading memory, List<NetworkReading.Port> ports) {
    public NetworkReading network() {
        return new NetworkReading(at, ports);
    }
}
