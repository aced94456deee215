package io.virtdrift.reading;

/**
 * A storage pool. Its state and sizes may be {@link Unknown}.
 *
 * @param state libvirt's {@code virStoragePoolState}
 * @param usableBytes what is available to QEMU, which leaves out a file system's reserve for root
 * @param measured whether the sizes come from its file system. Libvirt's own are as old as the pool's last refresh.
 * @param at when the sizes were measured; or else when libvirt first gave these, so they are at least that old
 */
public record PoolReading(
        String name,
        long state,
        long capacityBytes,
        long allocationBytes,
        long availableBytes,
        long usableBytes,
        boolean timedOut,
        boolean measured,
        Moment at) {
    /** As {@code df} has it; NaN if unknown. */
    public double usedRatio() {
        return Unknown.scaled(allocationBytes, 1) / (allocationBytes + Unknown.scaled(usableBytes, 1));
    }
}
