package io.virtdrift.serve.metrics;

import io.prometheus.client.Collector;
import io.virtdrift.report.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One table's families, as simpleclient's objects. Each table has its own, so only one table's samples exist at a time. */
final class TableCollector<T> extends Collector implements Collector.Describable {
    private final Table<T> table;
    private final Supplier<Report> reports;

    TableCollector(Table<T> table, Supplier<Report> reports) {
        this.table = table;
        this.reports = reports;
    }

    @Override
    public List<MetricFamilySamples> describe() {
        return table.families().stream().map(family -> family.with(List.of())).toList();
    }

    /** Of rows with the same labels only the first counts: a duplicate series would spoil the scrape. */
    @Override
    public List<MetricFamilySamples> collect() {
        Map<List<String>, T> rows = new LinkedHashMap<>();
        table.rows().collect(reports.get(), (row, labels) -> rows.putIfAbsent(labels, row));
        List<MetricFamilySamples> found = new ArrayList<>();
        for (Family<T> family : table.families()) {
            List<MetricFamilySamples.Sample> samples = new ArrayList<>(rows.size());
            rows.forEach((labels, row) -> {
                double value = family.value().applyAsDouble(row);
                if (!Double.isNaN(value)) {
                    samples.add(new MetricFamilySamples.Sample(family.name(), table.labelNames(), labels, value));
                }
            });
            if (!samples.isEmpty()) {
                found.add(family.with(samples));
            }
        }
        return found;
    }
}
