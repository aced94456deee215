package io.virtdrift.source.csv;

import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The start of a table, found below any title rows.
 *
 * @param rows the first rows of data
 */
record Head(char separator, Row header, List<Row> rows) {
    static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    static final int MOST_TITLE_ROWS = 100;
    private static final int ROWS = 300;

    /** Where sadf marks a reboot, in a row that has no figures. */
    private static final int RESTART_COLUMN = 3;

    private static final Pattern REMARK = Pattern.compile("(?is)# .*|```|(grand )?totals?|sum|average|mean");
    private static final Pattern TIME_NAME = Pattern.compile(
            "(?i)[#@_ ]*(time[ _]?stamp|date[ _/]?time|time|date|ts|epoch|clock|unix[ _]?time)([ _](utc|s|ms|seconds|millis)| ?[(\\[].*)?");

    static boolean namesTime(String cell) {
        return TIME_NAME.matcher(cell).matches();
    }

    /** A header that names its time column wins, under any separator, over one that is only followed by a time. */
    static Head of(Input input) {
        Head unnamed = null;
        BadInputException unreadable = null;
        boolean empty = true;
        for (char separator : SEPARATORS) {
            List<Row> rows = new ArrayList<>();
            try {
                Rows all = new Rows(input, separator, false);
                for (Row row = all.next(); row != null && rows.size() < ROWS; row = all.next()) {
                    rows.add(row);
                }
            } catch (BadInputException failure) {
                // Either the separator is wrong, or the fault will be met again when its row's turn comes.
                unreadable = separator == ',' && rows.isEmpty() ? failure : unreadable;
            }
            empty &= rows.isEmpty();
            int titles = Math.min(rows.size(), MOST_TITLE_ROWS + 1);
            for (int at = 0; at < titles; at++) {
                if (isNamedHeader(rows.get(at)) && (at + 1 == rows.size() || !isNamedHeader(rows.get(at + 1)))) {
                    return below(separator, rows, at);
                }
            }
            for (int at = 0; unnamed == null && at < titles && at + 1 < rows.size() && !isData(rows.get(at)); at++) {
                if (rows.get(at).width() == rows.get(at + 1).width() && isData(rows.get(at + 1))) {
                    unnamed = below(separator, rows, at);
                }
            }
        }
        if (unnamed != null) {
            return unnamed;
        }
        throw unreadable != null
                ? unreadable
                : new BadInputException(input.name()
                        + (empty
                                ? " is empty"
                                : " has no header with a time column and a metric in its first " + MOST_TITLE_ROWS
                                        + " rows")
                        + "; save the table as CSV text that starts with a row such as timestamp,cpu,memory");
    }

    private static boolean isNamedHeader(Row row) {
        return row.filledCells() >= 2
                && row.cells().stream().anyMatch(Head::namesTime)
                && row.cells().stream().noneMatch(Times::isDate);
    }

    private static boolean isData(Row row) {
        return row.width() >= 2 && Times.isTime(row.cell(0));
    }

    private static Head below(char separator, List<Row> rows, int header) {
        int first = header + 1;
        if (first + 1 < rows.size() && holdsUnits(rows.get(first))) {
            first++;
        }
        return new Head(separator, rows.get(header), List.copyOf(rows.subList(first, rows.size())));
    }

    private static boolean holdsUnits(Row row) {
        return row.cells().stream().noneMatch(cell -> Times.isTime(cell) || Numbers.isNumber(cell));
    }

    private static boolean isRemark(String firstCell) {
        return !firstCell.isEmpty()
                && !Character.isDigit(firstCell.charAt(0))
                && REMARK.matcher(firstCell).matches();
    }

    /** Whether it is a header below this one, and with other columns. Sadf's look like remarks. */
    boolean isEndedBy(Row row) {
        return row.line() > header.line()
                && row.cell(0).startsWith("# ")
                && isNamedHeader(row)
                && !row.cells().equals(header.cells());
    }

    /** The cells of one column. */
    List<String> column(int column) {
        return rows.stream()
                .filter(this::holdsSample)
                .map(row -> row.cell(column))
                .toList();
    }

    /** False for what is above the data, for remarks, markers and totals, and for the header again where files were joined. */
    boolean holdsSample(Row row) {
        return row.line() >= (rows.isEmpty() ? header.line() + 1 : rows.get(0).line())
                && !isRemark(row.cell(0))
                && !row.cell(RESTART_COLUMN).startsWith("LINUX-RESTART")
                && !row.cells().equals(header.cells());
    }
}
