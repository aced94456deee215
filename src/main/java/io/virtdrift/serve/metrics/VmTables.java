package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.flag;
import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;
import static io.virtdrift.serve.metrics.Family.known;

import io.virtdrift.detect.Cause;
import io.virtdrift.detect.Harm;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Resource;
import io.virtdrift.sample.Watch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Our own families for each VM. */
final class VmTables {
    private static final List<Map.Entry<Resource, String>> RESOURCE_LABELS = Arrays.stream(Resource.values())
            .map(resource -> Map.entry(resource, resource.label()))
            .toList();

    private VmTables() {}

    static List<Table<?>> all() {
        return List.of(
                state(),
                decision(),
                orders(),
                origin(),
                historyProgress(),
                Table.perActiveVm(vm -> vm.rule().watch() ? vm.findings() : null, SharedFamilies.model("virtdrift_")),
                Table.perActiveVm(
                        vm -> vm.watch() == Watch.SCORED ? vm.findings().assessment() : null,
                        SharedFamilies.score("virtdrift_")),
                shares(),
                harm(),
                leadingCause(),
                causes(),
                cpu(),
                pressure(),
                Table.perActiveVm(VmReport::burst, SharedFamilies.bursts("virtdrift_")));
    }

    private static Table<VmReport> state() {
        return Table.ofVms(
                List.of("state", "reason", "watch"),
                (report, vm, sink) -> {
                    VmInfo info = vm.reading().info();
                    sink.add(
                            vm,
                            List.of(
                                    vm.name(),
                                    info.stateName(),
                                    info.reasonName(),
                                    vm.watch().label()));
                },
                List.of(info(
                        "virtdrift_domain_state_info",
                        "The VM's state, libvirt's reason for it, and whether it is being scored.")));
    }

    private static Table<Origin> origin() {
        return Table.perActiveVm(
                vm -> vm.origin().historySeconds() > 0 ? vm.origin() : null,
                List.of(gauge(
                        "virtdrift_model_history_seconds",
                        "How much of the model's past came from Prometheus; absent for none.",
                        Origin::historySeconds)));
    }

    private static Table<Origin> historyProgress() {
        return Table.ofActiveVms(
                List.of("stage"),
                (report, vm, sink) -> {
                    if (vm.origin().stage() != Origin.Stage.IDLE) {
                        sink.add(
                                vm.origin(),
                                List.of(vm.name(), vm.origin().stage().label()));
                    }
                },
                List.of(gauge(
                        "virtdrift_model_history_progress_ratio",
                        "How much of the VM's past has been read; only while some is awaited.",
                        Origin::doneRatio)));
    }

    private static Table<Marks> orders() {
        return Table.ofVms(
                List.of(),
                (report, vm, sink) -> sink.add(vm.marks(), List.of(vm.name())),
                List.of(
                        gauge(
                                "virtdrift_accepted_timestamp_seconds",
                                "When an operator last accepted what the VM does; absent for never.",
                                Marks::acceptedEpochSeconds),
                        gauge(
                                "virtdrift_forgotten_timestamp_seconds",
                                "When an operator last had its model started afresh; absent for never.",
                                Marks::forgottenEpochSeconds)));
    }

    private static Table<VmReport> decision() {
        return Table.perActiveVm(
                vm -> vm,
                List.of(
                        flag(
                                "virtdrift_anomalous",
                                "Whether the VM is anomalous; 0 while it is not scored.",
                                VmReport::anomalous),
                        gauge(
                                "virtdrift_anomaly_start_timestamp_seconds",
                                "When the anomaly began; only while anomalous.",
                                VmTables::startSeconds),
                        gauge("virtdrift_last_sample_timestamp_seconds", "When the VM was last read in full.", vm -> {
                            QemuReading qemu = vm.reading().qemu();
                            return qemu == null ? Double.NaN : qemu.at().epochSeconds();
                        })));
    }

    private static double startSeconds(VmReport vm) {
        return vm.anomalous()
                ? vm.findings()
                        .ongoing()
                        .map(episode -> episode.startEpochMillis() / 1e3)
                        .orElse(Double.NaN)
                : Double.NaN;
    }

    private static Table<Double> shares() {
        return Table.ofActiveVms(
                List.of("resource"),
                (report, vm, sink) -> {
                    if (vm.watch() == Watch.SCORED) {
                        RESOURCE_LABELS.forEach(resource -> sink.add(
                                vm.findings().assessment().shareOf(resource.getKey()),
                                List.of(vm.name(), resource.getValue())));
                    }
                },
                List.of(gauge(
                        "virtdrift_anomaly_share_ratio",
                        "The resource's share of the score; only while scored.",
                        share -> share)));
    }

    private static Table<Harm> harm() {
        return Table.ofActiveVms(
                List.of("harm"),
                (report, vm, sink) -> {
                    Harm harm = vm.findings().assessment().harm();
                    if (vm.anomalous() && harm != Harm.NONE) {
                        sink.add(harm, List.of(vm.name(), harm.label()));
                    }
                },
                List.of(info(
                        "virtdrift_anomaly_harm_info",
                        "What the anomaly does to the VM: slowed, silent or memory; absent for a mere change.")));
    }

    private static Table<Cause> leadingCause() {
        return Table.ofActiveVms(
                List.of("metric"),
                leading(1),
                List.of(info("virtdrift_anomaly_cause_info", "The leading metric; only while anomalous.")));
    }

    private static Table<Cause> causes() {
        return Table.ofActiveVms(
                List.of("metric"),
                leading(Integer.MAX_VALUE),
                List.of(
                        gauge(
                                "virtdrift_anomaly_cause_observed",
                                "The value of each leading metric, in its own unit; only while anomalous.",
                                Cause::observed),
                        gauge(
                                "virtdrift_anomaly_cause_usual",
                                "The value that the model expected of it.",
                                Cause::usual)));
    }

    private static Table.VmRows<Cause> leading(int most) {
        return (report, vm, sink) -> {
            if (vm.anomalous()) {
                vm.findings().assessment().leading().stream()
                        .limit(most)
                        .forEach(cause -> sink.add(cause, List.of(vm.name(), cause.metric())));
            }
        };
    }

    private static Table<VmReport> cpu() {
        return Table.perActiveVm(
                vm -> vm,
                List.of(
                        gauge(
                                "virtdrift_cpu_steal_ratio",
                                "The share of vCPU time spent waiting for a host CPU that something else held.",
                                vm -> vm.cpu().stealRatio()),
                        gauge(
                                "virtdrift_cpu_throttled_ratio",
                                "The share of vCPU time held back by the VM's own quota.",
                                vm -> vm.cpu().throttledRatio()),
                        gauge(
                                "virtdrift_steal_suspect_ratio",
                                "The VM's share of the blame for other VMs' stolen CPU.",
                                VmReport::suspectRatio),
                        gauge(
                                "virtdrift_hint_weight_ratio",
                                "The share of its usual work that the VM should be given.",
                                VmReport::weightRatio)));
    }

    private static Table<Long> pressure() {
        return Table.ofActiveVms(
                List.of("resource"),
                (report, vm, sink) -> {
                    PressureReading pressure = vm.reading().pressure();
                    sink.add(pressure.cpuMicros(), List.of(vm.name(), "cpu"));
                    sink.add(pressure.memoryMicros(), List.of(vm.name(), "memory"));
                    sink.add(pressure.ioMicros(), List.of(vm.name(), "io"));
                },
                List.of(counter(
                        "virtdrift_pressure_stalled_seconds_total",
                        "Time in which some of the VM's threads were stalled on the resource.",
                        micros -> known(micros) / 1e6)));
    }
}
