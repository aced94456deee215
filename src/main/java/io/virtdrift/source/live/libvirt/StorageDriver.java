package io.virtdrift.source.live.libvirt;

import java.util.Set;

/** The calls about storage pools. A pool on a dead server can hang them. */
interface StorageDriver {
    /** The sizes are those of the pool's last refresh, which a read-only client may not ask for. */
    record Pool(String xml, int state, long capacityBytes, long allocationBytes, long availableBytes) {}

    Set<String> poolNames() throws CallFailure;

    Pool pool(String name) throws CallFailure;
}
