package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import io.virtdrift.report.VmReport;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the alert rules read: each condition of a VM or the host, its words, and the storage that is to blame. */
final class ConditionTables {
    private static final List<String> KIND_LABELS = List.of("kind", "severity");
    private static final List<String> TEXT_LABELS = List.of("kind", "title", "part", "words");

    /** These say that there is nothing to say. */
    private static final Set<Condition.Kind> UNEXPORTED =
            EnumSet.of(Condition.Kind.NORMAL, Condition.Kind.IGNORED, Condition.Kind.INACTIVE);

    private ConditionTables() {}

    static List<Table<?>> all() {
        return List.of(
                Table.<Condition>ofVms(
                        KIND_LABELS,
                        (report, vm, sink) -> addKinds(vm.conditions(), List.of(vm.name()), sink),
                        List.of(info(
                                "virtdrift_condition_info",
                                "Each condition that the VM has now, other than normal and inactive."))),
                new Table<Condition>(
                        KIND_LABELS,
                        (report, sink) -> addKinds(report.host().conditions(), List.of(), sink),
                        List.of(info(
                                "virtdrift_host_condition_info",
                                "Each condition that the host has now, other than normal."))),
                Table.<Sentence.Piece>ofVms(
                        joined(List.of("uuid"), TEXT_LABELS),
                        (report, vm, sink) -> addTexts(
                                vm.conditions(),
                                () -> List.of(vm.name(), vm.uuid().toString()),
                                sink),
                        List.of(gauge(
                                "virtdrift_condition_text",
                                "A piece of a condition's sentence: its words, and then this figure, unless it is -1.",
                                Sentence.Piece::figure))),
                new Table<Sentence.Piece>(
                        TEXT_LABELS,
                        (report, sink) -> addTexts(report.host().conditions(), List::of, sink),
                        List.of(gauge(
                                "virtdrift_host_condition_text", "The same for the host.", Sentence.Piece::figure))),
                identities(),
                backends());
    }

    private static Table<VmReport> identities() {
        return Table.ofVms(
                List.of("uuid", "nova_name", "project"),
                (report, vm, sink) -> {
                    if (!UNEXPORTED.contains(vm.conditions().get(0).kind())) {
                        VmDefinition.Nova nova = vm.reading().definition().nova();
                        sink.add(vm, List.of(vm.name(), vm.uuid().toString(), nova.instanceName(), nova.projectName()));
                    }
                },
                List.of(info(
                        "virtdrift_domain_info",
                        "The VM's UUID, and its name and project in Nova; only while it has a condition.")));
    }

    private static Table<Backend> backends() {
        return Table.ofVms(
                List.of("harm", "kind", "backend", "shared"),
                (report, vm, sink) -> {
                    for (Condition condition : vm.conditions()) {
                        Backend backend = condition.backend();
                        if (backend != null) {
                            sink.add(
                                    backend,
                                    List.of(
                                            vm.name(),
                                            condition.kind() == Condition.Kind.SLOWED ? "slow" : "failing",
                                            backend.kind(),
                                            backend.name(),
                                            String.valueOf(backend.isShared())));
                        }
                    }
                },
                List.of(info("virtdrift_backend_harm_info", "The storage that is slow or failing for the VM now.")));
    }

    private static void addKinds(List<Condition> conditions, List<String> firstLabels, Table.Sink<Condition> sink) {
        for (Condition condition : conditions) {
            if (!UNEXPORTED.contains(condition.kind())) {
                sink.add(
                        condition,
                        joined(
                                firstLabels,
                                List.of(
                                        condition.kind().label(),
                                        condition.severity().label())));
            }
        }
    }

    private static void addTexts(
            List<Condition> conditions, Supplier<List<String>> firstLabels, Table.Sink<Sentence.Piece> sink) {
        for (Condition condition : conditions) {
            if (condition.severity().needsALook() || condition.severity() == Severity.NOTICE) {
                for (Sentence.Piece piece : Sentence.pieces(condition.text())) {
                    sink.add(
                            piece,
                            joined(
                                    firstLabels.get(),
                                    List.of(
                                            condition.kind().label(),
                                            condition.kind().words(),
                                            piece.part(),
                                            piece.words())));
                }
            }
        }
    }

    private static List<String> joined(List<String> first, List<String> then) {
        return Stream.concat(first.stream(), then.stream()).toList();
    }
}
