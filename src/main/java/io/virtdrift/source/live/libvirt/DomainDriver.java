package io.virtdrift.source.live.libvirt;

import java.util.List;
import java.util.UUID;

/** The calls that find domains. */
interface DomainDriver {
    /** Every domain with its state, in one call that needs no QEMU. */
    List<StatsRecord> states() throws CallFailure;

    /** The driver owns the handle. */
    Monitor domain(UUID uuid) throws CallFailure;

    /** Frees the handles that have not been asked for since the last call. */
    void releaseUnused();

    boolean alive();
}
