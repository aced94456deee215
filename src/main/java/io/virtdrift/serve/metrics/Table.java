package io.virtdrift.serve.metrics;

import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Metrics that have the same labels: each row of the table gives one series to each family. */
record Table<T>(List<String> labelNames, Rows<T> rows, List<Family<T>> families) {
    /** Finds a table's rows in a report. */
    interface Rows<T> {
        void collect(Report report, Sink<T> sink);
    }

    interface Sink<T> {
        void add(T row, List<String> labelValues);
    }

    /** Finds the rows that one VM has. */
    interface VmRows<T> {
        void collect(Report report, VmReport vm, Sink<T> sink);
    }

    /** One row, with no labels. */
    static <T> Table<T> single(Function<Report, T> row, List<Family<T>> families) {
        return new Table<>(List.of(), (report, sink) -> sink.add(row.apply(report), List.of()), families);
    }

    /** Rows of all VMs. The label {@code domain} comes before {@code moreLabels}. */
    static <T> Table<T> ofVms(List<String> moreLabels, VmRows<T> rows, List<Family<T>> families) {
        return new Table<>(
                Stream.concat(Stream.of("domain"), moreLabels.stream()).toList(),
                (report, sink) -> {
                    for (VmReport vm : report.vms()) {
                        rows.collect(report, vm, sink);
                    }
                },
                families);
    }

    /** Without the transient VMs that have crashed, which libvirt no longer has. */
    static <T> Table<T> ofListedVms(List<String> moreLabels, VmRows<T> rows, List<Family<T>> families) {
        return ofVmsThat(Table::isListed, moreLabels, rows, families);
    }

    static boolean isListed(VmReport vm) {
        return !vm.reading().events().vanished();
    }

    static <T> Table<T> ofActiveVms(List<String> moreLabels, VmRows<T> rows, List<Family<T>> families) {
        return ofVmsThat(vm -> vm.reading().info().active(), moreLabels, rows, families);
    }

    private static <T> Table<T> ofVmsThat(
            Predicate<VmReport> counts, List<String> moreLabels, VmRows<T> rows, List<Family<T>> families) {
        return ofVms(
                moreLabels,
                (report, vm, sink) -> {
                    if (counts.test(vm)) {
                        rows.collect(report, vm, sink);
                    }
                },
                families);
    }

    /** One row for each active VM whose {@code part} is not null. */
    static <T> Table<T> perActiveVm(Function<VmReport, @Nullable T> part, List<Family<T>> families) {
        return ofActiveVms(
                List.of(),
                (report, vm, sink) -> {
                    T row = part.apply(vm);
                    if (row != null) {
                        sink.add(row, List.of(vm.name()));
                    }
                },
                families);
    }
}
