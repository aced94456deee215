package io.virtdrift.sample;

import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.VmReading;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How near a VM came to each of its QoS limits between two readings. */
final class LimitUses {
    private LimitUses() {}

    static List<Limit.Use> between(VmReading earlier, VmReading later) {
        List<Limit> limits = later.definition().limits();
        return limits.isEmpty()
                ? List.of()
                : limits.stream()
                        .map(limit -> new Limit.Use(limit, perSecond(limit, earlier, later) / limit.perSecond()))
                        .toList();
    }

    private static double perSecond(Limit limit, VmReading earlier, VmReading later) {
        ToDoubleFunction<ToLongFunction<DiskCounters>> disks =
                counter -> ofDisks(limit, earlier.qemu(), later.qemu(), counter);
        double readBytes = disks.applyAsDouble(DiskCounters::readBytes);
        double writeBytes = disks.applyAsDouble(DiskCounters::writeBytes);
        double reads = counted(limit, disks.applyAsDouble(DiskCounters::readRequests), readBytes);
        double writes = counted(limit, disks.applyAsDouble(DiskCounters::writeRequests), writeBytes);
        return switch (limit.kind()) {
            case TOTAL_BYTES -> readBytes + writeBytes;
            case READ_BYTES -> readBytes;
            case WRITE_BYTES -> writeBytes;
            case TOTAL_REQUESTS -> reads + writes;
            case READ_REQUESTS -> reads;
            case WRITE_REQUESTS -> writes;
            case RECEIVE_BYTES -> ofPort(limit, earlier, later, NetworkReading.Port::receiveBytes);
            case TRANSMIT_BYTES -> ofPort(limit, earlier, later, NetworkReading.Port::transmitBytes);
        };
    }

    private static double counted(Limit limit, double requests, double bytes) {
        return limit.requestBytes() > 0 ? Math.max(requests, bytes / limit.requestBytes()) : requests;
    }

    private static double ofDisks(
            Limit limit,
            @Nullable QemuReading before,
            @Nullable QemuReading after,
            ToLongFunction<DiskCounters> counter) {
        if (before == null || after == null) {
            return Double.NaN;
        }
        List<DiskCounters> limited = after.disks().stream()
                .filter(disk -> limit.group().contains(disk.name()))
                .toList();
        return Increase.across(before.disks(), limited, DiskCounters::name).total(counter)
                / after.at().secondsSince(before.at());
    }

    private static double ofPort(
            Limit limit, VmReading earlier, VmReading later, ToLongFunction<NetworkReading.Port> counter) {
        NetworkReading before = port(earlier, limit.device());
        NetworkReading after = port(later, limit.device());
        return before == null || after == null
                ? Double.NaN
                : Increase.across(before.ports(), after.ports(), NetworkReading.Port::name)
                                .total(counter)
                        / after.at().secondsSince(before.at());
    }

    private static @Nullable NetworkReading port(VmReading vm, String name) {
        return Stream.concat(
                        Stream.ofNullable(vm.network()),
                        Stream.ofNullable(vm.qemu()).map(QemuReading::network))
                .flatMap(network -> network.ports().stream()
                        .filter(port -> port.name().equals(name))
                        .map(port -> new NetworkReading(network.at(), List.of(port))))
                .findFirst()
                .orElse(null);
    }
}
