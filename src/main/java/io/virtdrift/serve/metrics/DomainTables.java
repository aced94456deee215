package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.flag;
import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;
import static io.virtdrift.serve.metrics.Family.known;
import static io.virtdrift.serve.metrics.Family.seconds;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The usual libvirt exporter's families for the connection, each domain as a whole, and storage pools. */
final class DomainTables {
    /** Dashboards match these words, although a pause is not always a user's. */
    private static final List<String> STATE_DESCRIPTIONS = List.of(
            "no state",
            "the domain is running",
            "the domain is blocked on resource",
            "the domain is paused by user",
            "the domain is being shut down",
            "the domain is shut off",
            "the domain is crashed",
            "the domain is suspended by guest power management");

    private DomainTables() {}

    static List<Table<?>> all() {
        return List.of(connection(), identity(), openStack(), state(), size(), jobs(), pools());
    }

    private static Table<Report> connection() {
        return Table.single(
                report -> report,
                List.of(
                        flag("libvirt_up", "Whether the connection to libvirt is open.", Report::libvirtUp),
                        gauge(
                                "libvirt_domains",
                                "Domains on this host, inactive ones included.",
                                report -> report.listIsCurrent()
                                        ? report.vms().stream()
                                                .filter(Table::isListed)
                                                .count()
                                        : Double.NaN)));
    }

    private static Table<VmReport> identity() {
        return Table.ofListedVms(
                List.of("os_type", "os_type_arch", "os_type_machine"),
                (report, vm, sink) -> {
                    VmDefinition xml = vm.reading().definition();
                    sink.add(vm, List.of(vm.name(), xml.osType(), xml.architecture(), xml.machine()));
                },
                List.of(info("libvirt_domain_info", "The domain's kind of machine.")));
    }

    private static Table<VmReport> openStack() {
        return Table.ofListedVms(
                List.of(
                        "instance_name",
                        "instance_id",
                        "flavor_name",
                        "user_name",
                        "user_id",
                        "project_name",
                        "project_id"),
                (report, vm, sink) -> {
                    VmDefinition.Nova nova = vm.reading().definition().nova();
                    sink.add(
                            vm,
                            List.of(
                                    vm.name(),
                                    nova.instanceName(),
                                    vm.uuid().toString(),
                                    nova.flavorName(),
                                    nova.userName(),
                                    nova.userId(),
                                    nova.projectName(),
                                    nova.projectId()));
                },
                List.of(info(
                        "libvirt_domain_openstack_info",
                        "The domain's UUID, and its identity in Nova if it has one.")));
    }

    private static Table<VmInfo> state() {
        return Table.ofListedVms(
                List.of("state_desc"),
                (report, vm, sink) -> {
                    int state = vm.reading().info().state();
                    boolean described = state >= 0 && state < STATE_DESCRIPTIONS.size();
                    sink.add(vm.reading().info(), List.of(vm.name(), STATE_DESCRIPTIONS.get(described ? state : 0)));
                },
                List.of(gauge(
                        "libvirt_domain_info_state",
                        "The domain's state, as libvirt's code from 0 to 7.",
                        VmInfo::state)));
    }

    private static Table<VmReading> size() {
        return Table.ofListedVms(
                List.of(),
                (report, vm, sink) -> sink.add(vm.reading(), List.of(vm.name())),
                List.of(
                        flag(
                                "libvirt_domain_timed_out",
                                "Whether the domain's last reading missed its deadline.",
                                VmReading::timedOut),
                        gauge(
                                "libvirt_domain_info_maximum_memory_bytes",
                                "The most memory that the domain may have.",
                                vm -> known(vm.info().maximumMemoryBytes())),
                        gauge(
                                "libvirt_domain_info_memory_usage_bytes",
                                "The memory that the domain has been given.",
                                vm -> known(vm.info().memoryBytes())),
                        gauge(
                                "libvirt_domain_info_virtual_cpus",
                                "The domain's vCPUs.",
                                vm -> known(vm.info().vcpus())),
                        counter(
                                "libvirt_domain_info_cpu_time_seconds_total",
                                "CPU time of the whole QEMU process; 0 while the domain is inactive.",
                                DomainTables::cpuSeconds)));
    }

    private static double cpuSeconds(VmReading vm) {
        if (!vm.info().active()) {
            return 0;
        }
        CpuReading cpu = vm.cpu();
        return cpu == null ? Double.NaN : seconds(cpu.cpuNanos());
    }

    private static Table<JobReading> jobs() {
        List<Family<JobReading>> families = new ArrayList<>(List.of(
                gauge(
                        "libvirt_domain_job_info_type",
                        "The kind of job under way, as libvirt's code; 0 for none.",
                        JobReading::type),
                gauge(
                        "libvirt_domain_job_info_time_elapsed_seconds",
                        "Time since the job started.",
                        job -> known(job.elapsedMillis()) / 1e3),
                gauge(
                        "libvirt_domain_job_info_time_remaining_seconds",
                        "Time that the job is expected to need yet.",
                        job -> known(job.remainingMillis()) / 1e3)));
        families.addAll(progress("data", "Memory and disk data", JobReading::data));
        families.addAll(progress("memory", "Memory", JobReading::memory));
        families.addAll(progress("file", "Disk data", JobReading::file));
        return Table.perActiveVm(vm -> vm.reading().job(), families);
    }

    private static List<Family<JobReading>> progress(
            String part, String words, Function<JobReading, JobReading.Progress> of) {
        String prefix = "libvirt_domain_job_info_" + part;
        return List.of(
                gauge(
                        prefix + "_total_bytes",
                        words + " that the job copies in all.",
                        job -> known(of.apply(job).totalBytes())),
                gauge(
                        prefix + "_processed_bytes",
                        words + " that the job has copied.",
                        job -> known(of.apply(job).processedBytes())),
                gauge(
                        prefix + "_remaining_bytes",
                        words + " that the job has yet to copy.",
                        job -> known(of.apply(job).remainingBytes())));
    }

    private static Table<PoolReading> pools() {
        return new Table<>(
                List.of("storage_pool"),
                (report, sink) -> report.pools().forEach(pool -> sink.add(pool, List.of(pool.name()))),
                List.of(
                        gauge(
                                "libvirt_storage_pool_state",
                                "The pool's state, as libvirt's code; 2 is running.",
                                pool -> fresh(pool, pool.state())),
                        gauge(
                                "libvirt_storage_pool_capacity_bytes",
                                "The pool's size.",
                                pool -> fresh(pool, pool.capacityBytes())),
                        gauge(
                                "libvirt_storage_pool_allocation_bytes",
                                "Space in use in the pool.",
                                pool -> fresh(pool, pool.allocationBytes())),
                        gauge(
                                "libvirt_storage_pool_available_bytes",
                                "Space left in the pool.",
                                pool -> fresh(pool, pool.availableBytes())),
                        flag(
                                "libvirt_storage_pool_timed_out",
                                "Whether the pool's last reading missed its deadline.",
                                PoolReading::timedOut)));
    }

    private static double fresh(PoolReading pool, long figure) {
        return pool.timedOut() ? Double.NaN : known(figure);
    }
}
