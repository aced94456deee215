package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.flag;
import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;
import static io.virtdrift.serve.metrics.Family.known;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Promises;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Raw readings that the usual libvirt exporter lacks, and how current each collector's are. */
final class ReadingTables {

    private ReadingTables() {}

    static List<Table<?>> all() {
        return List.of(
                reboots(),
                heartbeat(),
                backends(),
                diskErrors(),
                limits(),
                limitUses(),
                hugePages(),
                hostMemory(),
                poolAges(),
                collectors(),
                collectorAges());
    }

    private static Table<VmEvents> reboots() {
        return Table.perActiveVm(
                vm -> vm.reading().events(),
                List.of(counter(
                        "virtdrift_guest_reboots_total",
                        "Reboots and resets that kept the QEMU process.",
                        VmEvents::reboots)));
    }

    private static Table<MemoryReading> heartbeat() {
        return Table.ofActiveVms(
                List.of(),
                (report, vm, sink) -> {
                    QemuReading qemu = DeviceTables.freshQemu(report, vm);
                    if (qemu != null) {
                        sink.add(qemu.memory(), List.of(vm.name()));
                    }
                },
                List.of(gauge(
                        "virtdrift_guest_report_age_seconds",
                        "The age of the guest's balloon report when last read; only while it is polled.",
                        MemoryReading::reportAgeSeconds)));
    }

    private static Table<Backend> backends() {
        return Table.ofActiveVms(
                List.of("target_device", "kind", "backend"),
                (report, vm, sink) -> vm.reading()
                        .definition()
                        .disks()
                        .forEach(disk -> sink.add(
                                disk.backend(),
                                List.of(
                                        vm.name(),
                                        disk.target(),
                                        disk.backend().kind(),
                                        disk.backend().name()))),
                List.of(info("virtdrift_disk_backend_info", "The storage behind the disk.")));
    }

    /** Each disk starts at 0, so that {@code increase()} sees its first error. */
    private static Table<Long> diskErrors() {
        return Table.ofActiveVms(
                List.of("target_device", "reason"),
                (report, vm, sink) -> {
                    BiConsumer<String, VmEvents.DiskErrors> add = (target, errors) -> {
                        sink.add(errors.noSpace(), List.of(vm.name(), target, "enospc"));
                        sink.add(errors.other(), List.of(vm.name(), target, "other"));
                    };
                    Map<String, VmEvents.DiskErrors> failed =
                            vm.reading().events().diskErrors();
                    failed.forEach(add);
                    for (VmDefinition.Disk disk : vm.reading().definition().disks()) {
                        if (!failed.containsKey(disk.target())) {
                            add.accept(disk.target(), VmEvents.DiskErrors.NONE);
                        }
                    }
                },
                List.of(counter(
                        "virtdrift_disk_errors_total",
                        "Disk requests that failed, whether or not the VM paused.",
                        count -> count)));
    }

    private static Table<Limit> limits() {
        return Table.ofActiveVms(
                List.of("target_device", "limit"),
                (report, vm, sink) ->
                        vm.reading().definition().limits().forEach(limit -> sink.add(limit, labels(vm, limit))),
                List.of(gauge(
                        "virtdrift_qos_limit_per_second",
                        "A disk's or port's limit, in bytes or requests.",
                        Limit::perSecond)));
    }

    private static Table<Limit.Use> limitUses() {
        return Table.ofActiveVms(
                List.of("target_device", "limit"),
                (report, vm, sink) -> vm.limits().forEach(use -> sink.add(use, labels(vm, use.limit()))),
                List.of(gauge(
                        "virtdrift_qos_usage_ratio",
                        "The share of that limit used in the last sample.",
                        Limit.Use::ratio)));
    }

    private static List<String> labels(VmReport vm, Limit limit) {
        return List.of(vm.name(), limit.device(), limit.kind().label());
    }

    private static Table<Long> hugePages() {
        return Table.ofActiveVms(
                List.of("page_size"),
                (report, vm, sink) -> {
                    if (!vm.reading().definition().hugeBytesByPageSize().isEmpty()) {
                        Promises.hugePagesOf(
                                        vm.reading().definition(), report.host().memory())
                                .forEach((pageBytes, bytes) ->
                                        sink.add(bytes, List.of(vm.name(), HostMemory.pageLabel(pageBytes))));
                    }
                },
                List.of(gauge(
                        "virtdrift_huge_pages_bytes",
                        "The part of the VM's memory that is in huge pages of this size.",
                        bytes -> known(bytes))));
    }

    private static Table<HostMemory> hostMemory() {
        return new Table<>(
                List.of("page_size"),
                (report, sink) -> report.host()
                        .memory()
                        .forEach(pages -> sink.add(pages, List.of(HostMemory.pageLabel(pages.pageBytes())))),
                List.of(
                        gauge(
                                "virtdrift_host_memory_size_bytes",
                                "The host's memory in pages of this size.",
                                pages -> known(pages.totalBytes())),
                        gauge(
                                "virtdrift_host_memory_promised_bytes",
                                "The full size of the active VMs that it backs.",
                                pages -> known(pages.promisedBytes())),
                        gauge(
                                "virtdrift_host_memory_free_bytes",
                                "What is free of it, caches that can be dropped included.",
                                pages -> known(pages.freeBytes()))));
    }

    private static Table<Double> poolAges() {
        return new Table<>(
                List.of("storage_pool", "source"),
                (report, sink) -> report.pools()
                        .forEach(pool -> sink.add(
                                age(report, pool.at()),
                                List.of(pool.name(), pool.measured() ? "file_system" : "libvirt"))),
                List.of(gauge(
                        "virtdrift_storage_pool_age_seconds",
                        "The age of the pool's sizes; libvirt's are at least this old.",
                        age -> age)));
    }

    private static Table<CollectorStatus> collectors() {
        return new Table<>(
                List.of("collector"),
                (report, sink) -> report.collectors().forEach(status -> sink.add(status, List.of(status.name()))),
                List.of(flag(
                        "virtdrift_collector_success",
                        "Whether the collector is current; 0 while it fails or is late.",
                        CollectorStatus::success)));
    }

    private static Table<Double> collectorAges() {
        return new Table<>(
                List.of("collector"),
                (report, sink) -> report.collectors()
                        .forEach(status -> sink.add(age(report, status.succeededAt()), List.of(status.name()))),
                List.of(gauge(
                        "virtdrift_collector_age_seconds", "Time since the collector last succeeded.", age -> age)));
    }

    private static double age(Report report, @Nullable Moment at) {
        return at == null ? Double.NaN : Math.max(0, report.at().secondsSince(at));
    }
}
