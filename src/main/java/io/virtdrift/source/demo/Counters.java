package io.virtdrift.source.demo;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.PressureReading;
import java.util.List;

/** Adds up loads, and shows the totals as the kernel and QEMU would. */
final class Counters {
    private static final double REQUEST_BYTES = 16_384;
    private static final double RECEIVED_SHARE = 0.55;
    private static final double RECEIVED_PACKET_BYTES = 420;
    private static final double SENT_PACKET_BYTES = 1050;
    private static final double EMULATOR_OVERHEAD = 1.03;
    private static final double WRITES_PER_FLUSH = 12;
    private static final long DISK_BYTES = 80L << 30;

    private double runSeconds;
    private double stolenSeconds;
    private double throttledSeconds;
    private double majorFaults;
    private double readBytes;
    private double writeBytes;
    private double readSeconds;
    private double writeSeconds;
    private double packets;
    private double drops;

    void add(Load load, int vcpus, double seconds) {
        runSeconds += load.cpuRatio * vcpus * seconds;
        stolenSeconds += load.stealRatio * vcpus * seconds;
        throttledSeconds += load.throttledRatio * vcpus * seconds;
        majorFaults += load.majorFaults * seconds;
        readBytes += load.readBytes * seconds;
        writeBytes += load.writeBytes * seconds;
        readSeconds += load.readBytes / REQUEST_BYTES * load.diskLatencySeconds * seconds;
        writeSeconds += load.writeBytes / REQUEST_BYTES * load.diskLatencySeconds * seconds;
        packets += load.packets * seconds;
        drops += load.drops * seconds;
    }

    double runSeconds() {
        return runSeconds * EMULATOR_OVERHEAD;
    }

    CpuReading cpu(Moment at, int vcpus) {
        CpuReading.Vcpu[] each = new CpuReading.Vcpu[vcpus];
        for (int vcpu = 0; vcpu < vcpus; vcpu++) {
            double share = share(vcpus - 1 - vcpu, vcpus, 0.1);
            each[vcpu] = new CpuReading.Vcpu(
                    vcpu, 1, nanos(runSeconds * share), nanos((stolenSeconds + throttledSeconds) * share));
        }
        return new CpuReading(at, nanos(runSeconds()), nanos(throttledSeconds), List.of(each));
    }

    NetworkReading network(Moment at, List<String> names) {
        Port[] ports = new Port[names.size()];
        for (int port = 0; port < ports.length; port++) {
            double share = share(port, ports.length, 0.4);
            double received = packets * share * RECEIVED_SHARE;
            double sent = packets * share - received;
            ports[port] = new Port(
                    names.get(port),
                    (long) (received * RECEIVED_PACKET_BYTES),
                    (long) received,
                    0,
                    (long) (drops * share),
                    (long) (sent * SENT_PACKET_BYTES),
                    (long) sent,
                    0,
                    0);
        }
        return new NetworkReading(at, List.of(ports));
    }

    /** All packets, as a host sees them enter. */
    NetworkReading ingress(Moment at) {
        return new NetworkReading(
                at,
                List.of(new Port("all", (long) (packets * RECEIVED_PACKET_BYTES), (long) packets, 0, 0, 0, 0, 0, 0)));
    }

    List<DiskCounters> disks(List<String> names) {
        DiskCounters[] disks = new DiskCounters[names.size()];
        for (int disk = 0; disk < disks.length; disk++) {
            double share = share(disk, disks.length, 1.7);
            double writes = writeBytes * share / REQUEST_BYTES;
            disks[disk] = new DiskCounters(
                    names.get(disk),
                    (long) (readBytes * share),
                    (long) (readBytes * share / REQUEST_BYTES),
                    nanos(readSeconds * share),
                    (long) (writeBytes * share),
                    (long) writes,
                    nanos(writeSeconds * share),
                    (long) (writes / WRITES_PER_FLUSH),
                    nanos(2 * writeSeconds * share / WRITES_PER_FLUSH),
                    DISK_BYTES << (2 * disk));
        }
        return List.of(disks);
    }

    long majorFaults() {
        return (long) majorFaults;
    }

    MemoryReading memory(Moment at, long sizeBytes, double usedRatio) {
        long available = (long) (sizeBytes * 0.97);
        long usable = (long) (available * (1 - usedRatio));
        long caches = (long) (usable * 0.7);
        long pagedBytes = majorFaults() * 4096;
        return new MemoryReading(
                sizeBytes,
                sizeBytes - (usable - caches),
                at.epochMillis() / 1000,
                0,
                new MemoryReading.Guest(
                        available,
                        usable,
                        usable - caches,
                        caches,
                        pagedBytes / 4,
                        pagedBytes / 3,
                        majorFaults(),
                        (long) (runSeconds * 900),
                        0,
                        0,
                        0));
    }

    PressureReading pressure(int vcpus) {
        return new PressureReading(
                (long) (1e6 * (stolenSeconds + throttledSeconds) / vcpus), (long) (majorFaults * 400), (long)
                        (4e4 * (readSeconds + writeSeconds)));
    }

    /** Shares that add up to 1, and rise from the first device to the last by {@code spread} times their mean. */
    private static double share(int device, int devices, double spread) {
        return devices == 1 ? 1 : (1 + spread * ((double) device / (devices - 1) - 0.5)) / devices;
    }

    private static long nanos(double seconds) {
        return (long) (seconds * 1e9);
    }
}
