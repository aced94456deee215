package io.virtdrift.serve.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.client.exporter.common.TextFormat;
import io.virtdrift.model.Report;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;

/** Turns a table into sections, report after report, and keeps whatever has not changed. For one thread. */
final class TableSampler<T> {
    private final Table<T> table;
    private final Section[] sections;
    private final Map<List<String>, Series> known = new HashMap<>();
    private final List<T> rows = new ArrayList<>();
    private final List<byte[]> rowLabels = new ArrayList<>();
    private byte[][] labels = {};
    private double[] values = {};
    private long pass;

    /** The labels of one row, as text, and the last pass in which a row had them. */
    private static final class Series {
        private final byte[] text;
        private long pass;

        Series(byte[] text) {
            this.text = text;
        }
    }

    TableSampler(Table<T> table) {
        this.table = table;
        this.sections = table.families().stream()
                .map(family -> new Section(heading(family), family.name().getBytes(UTF_8), labels, values))
                .toArray(Section[]::new);
    }

    /** Adds a section for each of the table's families to {@code page}. */
    void sample(Report report, List<Section> page) {
        pass++;
        rows.clear();
        rowLabels.clear();
        table.rows().collect(report, this::addRow);
        if (known.size() > rows.size()) {
            known.values().removeIf(series -> series.pass != pass);
        }
        if (!rowLabels.equals(Arrays.asList(labels))) {
            labels = rowLabels.toArray(byte[][]::new);
            values = new double[labels.length];
        }
        for (int column = 0; column < sections.length; column++) {
            sections[column] =
                    sections[column].updated(labels, valuesOf(table.families().get(column)));
            page.add(sections[column]);
        }
        // They would keep an old report, with each VM's history, alive until the next scrape.
        rows.clear();
    }

    private double[] valuesOf(Family<T> family) {
        ToDoubleFunction<T> value = family.value();
        for (int row = 0; row < values.length; row++) {
            values[row] = value.applyAsDouble(rows.get(row));
        }
        return values;
    }

    /** Of rows with the same labels only the first counts: a duplicate series would spoil the scrape. */
    private void addRow(T row, List<String> labelValues) {
        Series series = known.get(labelValues);
        if (series == null) {
            series = new Series(labelText(labelValues));
            known.put(labelValues, series);
        }
        if (series.pass != pass) {
            series.pass = pass;
            rows.add(row);
            rowLabels.add(series.text);
        }
    }

    private byte[] labelText(List<String> labelValues) {
        StringJoiner text = new StringJoiner(",", "{", "} ").setEmptyValue(" ");
        for (int label = 0; label < labelValues.size(); label++) {
            String escaped = labelValues
                    .get(label)
                    .replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n");
            text.add(table.labelNames().get(label) + "=\"" + escaped + "\"");
        }
        return text.toString().getBytes(UTF_8);
    }

    private static byte[] heading(Family<?> family) {
        StringWriter text = new StringWriter();
        try {
            TextFormat.write004(text, Collections.enumeration(List.of(family.with(List.of()))));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString().getBytes(UTF_8);
    }
}
