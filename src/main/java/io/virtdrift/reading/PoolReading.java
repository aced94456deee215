package io.virtdrift.reading;

/**
 * A storage pool. Its state and sizes may be {@link Unknown}.
 *
 * @param state libvirt's {@code virStoragePoolState}
 * @param measured whether the sizes come from its file system. Libvirt's own are as old as the pool's last refresh.
 * @param at when the sizes were measured; or else when libvirt first gave these, so they are at least that old
 */
public record PoolReading(
        String name,
        long state,
        long capacityBytes,
        long allocationBytes,
        long availableBytes,
        boolean timedOut,
        boolean measured,
        Moment at) {}
