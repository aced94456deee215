package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.Unknown;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns libvirt's statistics into readings. Devices are keyed by name, because their positions shift on hot-plug. */
final class Statistics {
    static final int STATE = 1;
    static final int CPU = 1 << 1;

    static final int VCPUS = 1 << 3;
    static final int INTERFACES = 1 << 4;
    static final int BLOCKS = 1 << 5;

    /** Libvirt's own limit for vCPUs, and far more than a VM has disks or ports. */
    private static final int MOST_DEVICES = 16_384;

    private Statistics() {}

    /** Libvirt has no figure for throttling: it is zero without a quota, and else unknown. */
    static CpuReading cpu(Parameters stats, Moment at, boolean hasQuota) {
        List<CpuReading.Vcpu> vcpus = stats.positions("vcpu.maximum", MOST_DEVICES)
                .filter(index -> !Unknown.is(stats.number("vcpu." + index + ".time")))
                .mapToObj(index -> {
                    String vcpu = "vcpu." + index + ".";
                    // Both are the run-queue wait. Any vCPU has waited a little, so zero means that libvirt cannot
                    // tell.
                    long delay = Stream.of("delay", "wait")
                            .mapToLong(field -> stats.number(vcpu + field))
                            .filter(nanos -> nanos > 0)
                            .findFirst()
                            .orElse(Unknown.VALUE);
                    return new CpuReading.Vcpu(
                            index, (int) stats.number(vcpu + "state"), stats.number(vcpu + "time"), delay);
                })
                .toList();
        return new CpuReading(at, stats.number("cpu.time"), hasQuota ? Unknown.VALUE : 0, vcpus);
    }

    /** Ports without a name, as SR-IOV's are, are left out. */
    static NetworkReading network(Parameters stats, Moment at) {
        Set<String> seen = new HashSet<>(Set.of(""));
        return new NetworkReading(
                at,
                stats.positions("net.count", MOST_DEVICES)
                        .mapToObj(position -> "net." + position + ".")
                        .filter(net -> seen.add(stats.text(net + "name")))
                        .map(net -> new Port(
                                stats.text(net + "name"),
                                stats.number(net + "rx.bytes"),
                                stats.number(net + "rx.pkts"),
                                stats.number(net + "rx.errs"),
                                stats.number(net + "rx.drop"),
                                stats.number(net + "tx.bytes"),
                                stats.number(net + "tx.pkts"),
                                stats.number(net + "tx.errs"),
                                stats.number(net + "tx.drop")))
                        .toList());
    }

    /** Only the disks in {@code targets}, which leaves CD-ROMs out. */
    static List<DiskCounters> disks(Parameters stats, Collection<String> targets) {
        Set<String> wanted = new HashSet<>(targets);
        return stats.positions("block.count", MOST_DEVICES)
                .mapToObj(position -> "block." + position + ".")
                .filter(block -> wanted.remove(stats.text(block + "name")))
                .map(block -> new DiskCounters(
                        stats.text(block + "name"),
                        stats.number(block + "rd.bytes"),
                        stats.number(block + "rd.reqs"),
                        stats.number(block + "rd.times"),
                        stats.number(block + "wr.bytes"),
                        stats.number(block + "wr.reqs"),
                        stats.number(block + "wr.times"),
                        stats.number(block + "fl.reqs"),
                        stats.number(block + "fl.times"),
                        stats.number(block + "capacity")))
                .toList();
    }

    /** From the call for one disk, which has other names and no capacity. */
    static DiskCounters disk(Parameters stats, String target, long capacityBytes) {
        return new DiskCounters(
                target,
                stats.number("rd_bytes"),
                stats.number("rd_operations"),
                stats.number("rd_total_times"),
                stats.number("wr_bytes"),
                stats.number("wr_operations"),
                stats.number("wr_total_times"),
                stats.number("flush_operations"),
                stats.number("flush_total_times"),
                capacityBytes);
    }

    static MemoryReading memory(Parameters stats) {
        return new MemoryReading(
                stats.bytes("balloon.current"),
                stats.bytes("balloon.rss"),
                stats.number("balloon.last-update"),
                Double.NaN,
                new MemoryReading.Guest(
                        stats.bytes("balloon.available"),
                        stats.bytes("balloon.usable"),
                        stats.bytes("balloon.unused"),
                        stats.bytes("balloon.disk_caches"),
                        stats.bytes("balloon.swap_in"),
                        stats.bytes("balloon.swap_out"),
                        stats.number("balloon.major_fault"),
                        stats.number("balloon.minor_fault"),
                        stats.number("balloon.hugetlb_pgalloc"),
                        stats.number("balloon.hugetlb_pgfail"),
                        0));
    }
}
