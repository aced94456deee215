package io.virtdrift.report;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PoolReading;
import java.util.List;

/**
 * Everything that the daemon serves. One is published each second, and never changes.
 *
 * @param vms in order of name; no two share a name or a UUID
 * @param episodes all that are kept, the newest first, also of VMs that are off or gone
 * @param departed the newest first
 */
public record Report(
        Moment at,
        AgentStatus agent,
        boolean libvirtUp,
        List<VmReport> vms,
        List<PoolReading> pools,
        HostReport host,
        Hints hints,
        List<CollectorStatus> collectors,
        List<Episode> episodes,
        List<Departure> departed) {

    /** Whether {@code vms} is libvirt's present list, and not an old one. */
    public boolean listIsCurrent() {
        return libvirtUp && CollectorStatus.listIsCurrent(collectors);
    }
}
