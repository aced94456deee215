package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;
import static io.virtdrift.serve.metrics.Family.known;
import static io.virtdrift.serve.metrics.Family.seconds;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The usual libvirt exporter's families for an active domain's vCPUs, memory, disks and network ports. */
final class DeviceTables {
    /** A reading older than this many sample intervals, plus the slack, is stale even if no call has timed out. */
    private static final int FRESH_INTERVALS = 3;

    private static final int FRESH_SLACK_SECONDS = 10;

    private DeviceTables() {}

    static List<Table<?>> all() {
        return List.of(size(), vcpus(), memory(), diskIdentity(), disks(), portIdentity(), ports());
    }

    /** Old counters would read as an idle disk, and then as a spike, so they are left out. */
    static @Nullable QemuReading freshQemu(Report report, VmReport vm) {
        QemuReading qemu = vm.reading().qemu();
        double limitSeconds = FRESH_INTERVALS * report.agent().sampleIntervalSeconds() + FRESH_SLACK_SECONDS;
        return qemu == null || vm.reading().timedOut() || report.at().secondsSince(qemu.at()) > limitSeconds
                ? null
                : qemu;
    }

    private static Table<VmReading> size() {
        return Table.perActiveVm(
                VmReport::reading,
                List.of(
                        gauge(
                                "libvirt_domain_vcpu_current",
                                "The vCPUs that are online.",
                                vm -> known(vm.info().vcpus())),
                        gauge(
                                "libvirt_domain_vcpu_maximum",
                                "The most vCPUs that the domain may have.",
                                vm -> known(vm.definition().maximumVcpus())),
                        gauge(
                                "libvirt_domain_memory_stats_maximum_bytes",
                                "The most memory that the balloon can give the guest.",
                                vm -> known(vm.info().maximumMemoryBytes()))));
    }

    private static Table<CpuReading.Vcpu> vcpus() {
        return Table.ofActiveVms(
                List.of("vcpu"),
                (report, vm, sink) -> {
                    CpuReading cpu = vm.reading().cpu();
                    if (cpu != null) {
                        cpu.vcpus().forEach(vcpu -> sink.add(vcpu, List.of(vm.name(), Integer.toString(vcpu.index()))));
                    }
                },
                List.of(
                        gauge(
                                "libvirt_domain_vcpu_state",
                                "The vCPU's state, as libvirt's code; 1 is running.",
                                vcpu -> known(vcpu.state())),
                        counter(
                                "libvirt_domain_vcpu_time_seconds_total",
                                "Time that the vCPU ran.",
                                vcpu -> seconds(vcpu.runNanos())),
                        // The scheduler's wait_sum, which libvirt reports as wait, measures the same queueing as its
                        // run_delay.
                        counter(
                                "libvirt_domain_vcpu_wait_seconds_total",
                                "Time that the vCPU waited for a host CPU; the same as its delay.",
                                vcpu -> seconds(vcpu.delayNanos())),
                        counter(
                                "libvirt_domain_vcpu_delay_seconds_total",
                                "Time that the vCPU waited for a host CPU, which the guest sees as steal.",
                                vcpu -> seconds(vcpu.delayNanos()))));
    }

    private static Table<MemoryReading> memory() {
        String prefix = "libvirt_domain_memory_stats_";
        return Table.ofActiveVms(
                List.of(),
                (report, vm, sink) -> {
                    QemuReading qemu = freshQemu(report, vm);
                    if (qemu != null) {
                        sink.add(qemu.memory(), List.of(vm.name()));
                    }
                },
                List.of(
                        gauge(
                                prefix + "current_balloon_bytes",
                                "The memory that the balloon leaves to the guest.",
                                memory -> known(memory.balloonBytes())),
                        gauge(
                                prefix + "rss_bytes",
                                "QEMU's resident memory on the host, which says nothing of use.",
                                memory -> known(memory.rssBytes())),
                        gauge(
                                prefix + "last_update_timestamp_seconds",
                                "When the guest last reported its memory.",
                                memory -> known(memory.lastUpdateEpochSeconds())),
                        gauge(
                                prefix + "available_bytes",
                                "All the memory that the guest sees.",
                                memory -> known(memory.guest().availableBytes())),
                        gauge(
                                prefix + "usable_bytes",
                                "Memory that the guest could use without swapping.",
                                memory -> known(memory.guest().usableBytes())),
                        gauge(
                                prefix + "unused_bytes",
                                "Memory that the guest uses for nothing, not even caches.",
                                memory -> known(memory.guest().unusedBytes())),
                        gauge(
                                prefix + "disk_caches_bytes",
                                "Memory in the guest's disk caches.",
                                memory -> known(memory.guest().diskCachesBytes())),
                        gauge(
                                prefix + "used_percent",
                                "The part of the guest's memory that is not usable, from 0 to 100.",
                                memory -> 100 * memory.guest().usedRatio()),
                        gauge(
                                prefix + "swap_in_bytes",
                                "Data that the guest has read from swap.",
                                memory -> known(memory.guest().swapInBytes())),
                        gauge(
                                prefix + "swap_out_bytes",
                                "Data that the guest has written to swap.",
                                memory -> known(memory.guest().swapOutBytes())),
                        counter(
                                prefix + "major_fault_total",
                                "The guest's page faults that needed a disk.",
                                memory -> known(memory.guest().majorFaults())),
                        counter(
                                prefix + "minor_fault_total",
                                "The guest's other page faults.",
                                memory -> known(memory.guest().minorFaults())),
                        gauge(
                                prefix + "hugetlb_pgalloc_total",
                                "Huge pages that the guest has allocated.",
                                memory -> known(memory.guest().hugePageAllocations())),
                        gauge(
                                prefix + "hugetlb_pgfail_total",
                                "Huge pages that the guest has failed to allocate.",
                                memory -> known(memory.guest().hugePageFailures()))));
    }

    private static Table<VmDefinition.Disk> diskIdentity() {
        return Table.ofActiveVms(
                List.of(
                        "disk_type",
                        "target_bus",
                        "driver_name",
                        "driver_type",
                        "driver_cache",
                        "driver_discard",
                        "source_file",
                        "source_protocol",
                        "target_device",
                        "serial"),
                (report, vm, sink) -> vm.reading()
                        .definition()
                        .disks()
                        .forEach(disk -> sink.add(
                                disk,
                                List.of(
                                        vm.name(),
                                        disk.type(),
                                        disk.bus(),
                                        disk.driverName(),
                                        disk.driverType(),
                                        disk.driverCache(),
                                        disk.driverDiscard(),
                                        disk.source(),
                                        disk.sourceProtocol(),
                                        disk.target(),
                                        disk.serial()))),
                List.of(info("libvirt_domain_block_stats_info", "How the disk is defined.")));
    }

    private static Table<DiskCounters> disks() {
        String prefix = "libvirt_domain_block_stats_";
        return Table.ofActiveVms(
                List.of("target_device"),
                (report, vm, sink) -> {
                    QemuReading qemu = freshQemu(report, vm);
                    if (qemu != null) {
                        qemu.disks().forEach(disk -> sink.add(disk, List.of(vm.name(), disk.name())));
                    }
                },
                List.of(
                        counter(
                                prefix + "read_bytes_total",
                                "Data read from the disk.",
                                disk -> known(disk.readBytes())),
                        counter(
                                prefix + "read_requests_total",
                                "Reads from the disk.",
                                disk -> known(disk.readRequests())),
                        counter(
                                prefix + "read_time_seconds_total",
                                "Time spent in reads.",
                                disk -> seconds(disk.readNanos())),
                        counter(
                                prefix + "write_bytes_total",
                                "Data written to the disk.",
                                disk -> known(disk.writeBytes())),
                        counter(
                                prefix + "write_requests_total",
                                "Writes to the disk.",
                                disk -> known(disk.writeRequests())),
                        counter(
                                prefix + "write_time_seconds_total",
                                "Time spent in writes.",
                                disk -> seconds(disk.writeNanos())),
                        counter(
                                prefix + "flush_requests_total",
                                "Flushes of the disk.",
                                disk -> known(disk.flushRequests())),
                        counter(
                                prefix + "flush_time_seconds_total",
                                "Time spent in flushes.",
                                disk -> seconds(disk.flushNanos())),
                        gauge(
                                prefix + "capacity_bytes",
                                "The disk's size as the guest sees it.",
                                disk -> known(disk.capacityBytes()))));
    }

    private static Table<VmDefinition.Nic> portIdentity() {
        return Table.ofActiveVms(
                List.of("interface_type", "source_bridge", "target_device", "mac_address", "model_type", "mtu_size"),
                (report, vm, sink) -> vm.reading()
                        .definition()
                        .nics()
                        .forEach(nic -> sink.add(
                                nic,
                                List.of(
                                        vm.name(),
                                        nic.type(),
                                        nic.sourceBridge(),
                                        nic.target(),
                                        nic.macAddress(),
                                        nic.model(),
                                        nic.mtu()))),
                List.of(info("libvirt_domain_interface_stats_info", "How the network port is defined.")));
    }

    private static Table<NetworkReading.Port> ports() {
        String prefix = "libvirt_domain_interface_stats_";
        return Table.ofActiveVms(
                List.of("target_device"),
                (report, vm, sink) -> {
                    NetworkReading network = vm.reading().network();
                    if (network != null) {
                        network.ports().forEach(port -> sink.add(port, List.of(vm.name(), port.name())));
                    }
                    QemuReading qemu = freshQemu(report, vm);
                    if (qemu != null) {
                        qemu.ports().forEach(port -> sink.add(port, List.of(vm.name(), port.name())));
                    }
                },
                List.of(
                        counter(
                                prefix + "receive_bytes_total",
                                "Data that the guest received.",
                                port -> known(port.receiveBytes())),
                        counter(
                                prefix + "receive_packets_total",
                                "Packets that the guest received.",
                                port -> known(port.receivePackets())),
                        counter(
                                prefix + "receive_errors_total",
                                "Errors in packets to the guest.",
                                port -> known(port.receiveErrors())),
                        counter(
                                prefix + "receive_drops_total",
                                "Packets to the guest that were dropped.",
                                port -> known(port.receiveDrops())),
                        counter(
                                prefix + "transmit_bytes_total",
                                "Data that the guest sent.",
                                port -> known(port.transmitBytes())),
                        counter(
                                prefix + "transmit_packets_total",
                                "Packets that the guest sent.",
                                port -> known(port.transmitPackets())),
                        counter(
                                prefix + "transmit_errors_total",
                                "Errors in packets from the guest.",
                                port -> known(port.transmitErrors())),
                        counter(
                                prefix + "transmit_drops_total",
                                "Packets from the guest that were dropped.",
                                port -> known(port.transmitDrops()))));
    }
}
