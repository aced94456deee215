package io.virtdrift.serve.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples.Sample;
import io.virtdrift.model.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The same metrics as {@link Exposition}, as simpleclient's objects. It is slower, and can pick families by name. */
public final class ReportCollector extends Collector implements Collector.Describable {
    private final List<Table<?>> tables;
    private final Supplier<Report> reports;

    public ReportCollector(boolean libvirtMetrics, Supplier<Report> reports) {
        this.tables = Catalogue.tables(libvirtMetrics);
        this.reports = reports;
    }

    @Override
    public List<MetricFamilySamples> describe() {
        return tables.stream()
                .flatMap(table -> table.families().stream())
                .map(family -> family.with(List.of()))
                .toList();
    }

    @Override
    public List<MetricFamilySamples> collect() {
        return collect(null);
    }

    @Override
    public List<MetricFamilySamples> collect(io.prometheus.client.@Nullable Predicate<String> wanted) {
        Report report = reports.get();
        List<MetricFamilySamples> found = new ArrayList<>();
        tables.forEach(table -> collect(table, report, name -> wanted == null || wanted.test(name), found));
        return found;
    }

    private static <T> void collect(
            Table<T> table, Report report, Predicate<String> wanted, List<MetricFamilySamples> found) {
        List<Family<T>> families = table.families().stream()
                .filter(family -> wanted.test(family.name()))
                .toList();
        if (families.isEmpty()) {
            return;
        }
        Map<List<String>, T> rows = new LinkedHashMap<>();
        table.rows().collect(report, (row, labels) -> rows.putIfAbsent(labels, row));
        for (Family<T> family : families) {
            List<Sample> samples = new ArrayList<>();
            rows.forEach((labels, row) -> {
                double value = family.value().applyAsDouble(row);
                if (!Double.isNaN(value)) {
                    samples.add(new Sample(family.name(), table.labelNames(), labels, value));
                }
            });
            if (!samples.isEmpty()) {
                found.add(family.with(samples));
            }
        }
    }
}
