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

    /** Of a source that has nothing else. */
    public static Readings ofVms(Moment at, List<VmReading> vms) {
        return new Readings(at, true, vms, List.of(), null, null, null, List.of());
    }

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
