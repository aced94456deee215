package io.virtdrift.reading;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the sources know at one tick. A part that has not been read again since the last tick keeps its own time.
 *
 * @param ingress the ports by which packets enter the host, from the wire or from a guest, seen from the host's side
 */
public record Readings(
        Moment at,
        boolean libvirtUp,
        List<VmReading> vms,
        List<PoolReading> pools,
        @Nullable HostReading host,
        @Nullable NetworkReading ingress,
        @Nullable FleetReading fleet,
        List<CollectorStatus> collectors) {

    public Readings withFleet(@Nullable FleetReading latest, CollectorStatus status) {
        return new Readings(
                at,
                libvirtUp,
                vms,
                pools,
                host,
                ingress,
                latest,
                Stream.concat(collectors.stream(), Stream.of(status)).toList());
    }
}
