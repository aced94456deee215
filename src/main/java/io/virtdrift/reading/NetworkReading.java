package io.virtdrift.reading;

import java.util.List;

/** The counters of some network ports. A VM's are seen from the guest's side. */
public record NetworkReading(Moment at, List<Port> ports) {
    /** Any counter may be {@link Unknown}. */
    public record Port(
            String name,
            long receiveBytes,
            long receivePackets,
            long receiveErrors,
            long receiveDrops,
            long transmitBytes,
            long transmitPackets,
            long transmitErrors,
            long transmitDrops) {}
}
