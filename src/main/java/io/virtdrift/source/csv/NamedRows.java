package io.virtdrift.source.csv;

import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a small table with no times, whose rows each have a name. */
public final class NamedRows {
    private static final int MOST_ROWS = 100_000;

    private NamedRows() {}

    /** The numbers of those columns, in that order, for each name. Headings may be in any letter case, with spaces for "_". */
    public static Map<String, List<Double>> read(
            Path file, String nameColumn, List<String> columns, Conventions conventions) {
        try (Input input = Input.of(file)) {
            for (char separator : Head.SEPARATORS) {
                Rows rows = new Rows(input, separator, false);
                int seen = 0;
                for (Row row = rows.next(); row != null && seen++ <= Head.MOST_TITLE_ROWS; row = rows.next()) {
                    List<String> headings = row.cells().stream()
                            .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[ -]+", "_"))
                            .toList();
                    if (headings.contains(nameColumn) && headings.containsAll(columns)) {
                        return below(
                                input.name(),
                                rows,
                                headings.indexOf(nameColumn),
                                columns.stream().map(headings::indexOf).toList(),
                                new Numbers(conventions.decimalMark(), separator));
                    }
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        throw new BadInputException(
                file + " has no header with the columns " + nameColumn + "," + String.join(",", columns) + "; add one");
    }

    private static Map<String, List<Double>> below(
            String file, Rows rows, int nameColumn, List<Integer> columns, Numbers numbers) {
        Map<String, List<Double>> table = new LinkedHashMap<>();
        for (Row row = rows.next(); row != null; row = rows.next()) {
            List<Double> values = new ArrayList<>();
            for (int column : columns) {
                try {
                    values.add(numbers.parse(row.cell(column)));
                } catch (CellException failure) {
                    throw new BadInputException(
                            file + " line " + row.line() + ": \"" + Columns.shortened(row.cell(column)) + "\" "
                                    + failure.getMessage(),
                            failure);
                }
            }
            if (table.put(row.cell(nameColumn), values) != null) {
                throw new BadInputException(file + " line " + row.line() + ": \""
                        + Columns.shortened(row.cell(nameColumn)) + "\" is there twice; remove one");
            }
            if (table.size() > MOST_ROWS) {
                throw new BadInputException(file + " has more than the limit of 100,000 rows; keep fewer");
            }
        }
        return table;
    }
}
