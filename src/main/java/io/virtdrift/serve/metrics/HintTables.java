package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.flag;
import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;

import io.virtdrift.report.Hints;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.VmRule;
import java.util.List;
import java.util.Optional;

/** Our own families for those who place and move VMs. */
final class HintTables {
    private HintTables() {}

    static List<Table<?>> all() {
        return List.of(candidates(), hints(), hintSource(), obstacle(), moves());
    }

    private static Table<Integer> candidates() {
        return new Table<>(
                List.of("mode"),
                (report, sink) -> {
                    sink.add(report.hints().burstCandidates(), List.of("burst"));
                    sink.add(report.hints().calmCandidates(), List.of("calm"));
                },
                List.of(gauge(
                        "virtdrift_hint_candidates",
                        "K: among how many of the best hosts to choose at random.",
                        count -> count)));
    }

    private static Table<Hints> hints() {
        return Table.single(
                Report::hints,
                List.of(
                        gauge("virtdrift_hint_candidates_in_force", "The K that applies now.", Hints::candidates),
                        flag(
                                "virtdrift_hint_bursting",
                                "Whether the VM starts that decide K are in a burst.",
                                hints -> hints.arrivals().bursting()),
                        gauge(
                                "virtdrift_hint_burst_index",
                                "The index of dispersion of those starts in a minute.",
                                hints -> hints.arrivals().index()),
                        gauge(
                                "virtdrift_hint_host_weight_ratio",
                                "The share of its usual work that this host should be given.",
                                Hints::hostWeightRatio),
                        flag(
                                "virtdrift_hint_host_available",
                                "Whether this host can take another VM.",
                                Hints::hostAvailable),
                        counter(
                                "virtdrift_vm_starts_total",
                                "VMs that have started on this host, or migrated to it.",
                                Hints::vmStarts),
                        gauge(
                                "virtdrift_hint_fleet_nodes",
                                "Nt: the hosts in the fleet.",
                                hints -> hints.fleet().nodes()),
                        gauge(
                                "virtdrift_hint_fleet_available_nodes",
                                "N: the hosts that can take a VM.",
                                hints -> hints.fleet().available())));
    }

    private static Table<Hints> hintSource() {
        return new Table<>(
                List.of("fleet", "arrivals"),
                (report, sink) -> {
                    Hints hints = report.hints();
                    sink.add(
                            hints,
                            List.of(
                                    hints.fleet().fromPrometheus() ? "prometheus" : "settings",
                                    hints.arrivalsFromFleet() ? "fleet" : "host"));
                },
                List.of(info("virtdrift_hint_source_info", "Where the fleet's figures and the arrivals come from.")));
    }

    private static Table<Hints> obstacle() {
        return new Table<>(
                List.of("reason"),
                (report, sink) -> Optional.ofNullable(report.hints().obstacle())
                        .ifPresent(obstacle -> sink.add(report.hints(), List.of(obstacle.label()))),
                List.of(info(
                        "virtdrift_hint_host_obstacle_info", "Why this host should take no VM; absent if it can.")));
    }

    private static Table<VmReport> moves() {
        return Table.ofActiveVms(
                List.of("tie", "apart"),
                (report, vm, sink) -> {
                    String tie = vm.rule().movable() ? vm.reading().definition().tie() : VmRule.UNMOVABLE;
                    if (!tie.isEmpty() || !vm.rule().apart().isEmpty()) {
                        sink.add(vm, List.of(vm.name(), tie, vm.rule().apart()));
                    }
                },
                List.of(info(
                        "virtdrift_hint_move_info",
                        "What binds the VM to its host, and the group that it keeps apart from; absent for neither.")));
    }
}
