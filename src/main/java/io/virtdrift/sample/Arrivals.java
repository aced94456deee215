package io.virtdrift.sample;

import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.Unknown;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Turns successive readings of packet counters into bins of arrivals. */
public final class Arrivals {
    static final ToLongFunction<Port> BOTH_WAYS = port -> Unknown.sum(port.receivePackets(), port.transmitPackets());

    public record Bin(double count, double seconds) {}

    private final ToLongFunction<Port> packets;
    private @Nullable NetworkReading previous;

    private Arrivals(ToLongFunction<Port> packets) {
        this.packets = packets;
    }

    /** Packets reach a VM's NIC from the network and from the guest, and a flood of either is a burst. */
    public static Arrivals atVm() {
        return new Arrivals(BOTH_WAYS);
    }

    /** Each packet enters the host once, so only what is received counts. */
    public static Arrivals atHost() {
        return new Arrivals(Port::receivePackets);
    }

    /** Empty when there is no new reading, or no baseline for it. */
    public Optional<Bin> next(@Nullable NetworkReading reading) {
        NetworkReading before = previous;
        previous = reading;
        if (before == null || reading == null || reading.at().secondsSince(before.at()) <= 0) {
            return Optional.empty();
        }
        double count =
                Increase.across(before.ports(), reading.ports(), Port::name).total(packets);
        return Double.isNaN(count)
                ? Optional.empty()
                : Optional.of(new Bin(count, reading.at().secondsSince(before.at())));
    }
}
