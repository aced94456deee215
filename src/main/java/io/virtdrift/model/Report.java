package io.virtdrift.model;

import java.util.List;

/**
 * Everything that the daemon serves. One is published each second, and never changes.
 *
 * @param vms in order of name; no two share a name or a UUID
 */
public record Report(
        Moment at,
        AgentStatus agent,
        boolean libvirtUp,
        List<VmReport> vms,
        List<PoolReading> pools,
        HostReport host,
        Hints hints,
        List<CollectorStatus> collectors) {

    /** Whether {@code vms} is libvirt's present list, and not an old one. */
    public boolean listIsCurrent() {
        return libvirtUp
                && collectors.stream()
                        .allMatch(status -> status.success() || !status.name().equals(CollectorStatus.DOMAINS));
    }
}
