package io.virtdrift.model;

/** A storage pool. {@code state} is libvirt's {@code virStoragePoolState}; all four figures may be {@link Unknown}. */
public record PoolReading(
        String name, long state, long capacityBytes, long allocationBytes, long availableBytes, boolean timedOut) {}
