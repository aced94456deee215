package io.virtdrift.source.csv;

import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which way time runs in a table, judged from its first rows. */
final class RowOrder {
    /** A clock that was set back makes one or two steps against the flow; a shuffled file makes many. */
    private static final int MOST_STRAY_STEPS = 30;

    private static final int MOST_ROWS_AT_ONE_TIME = 100;

    private RowOrder() {}

    /** Refuses a table that has no single order. */
    static boolean isNewestFirst(String file, Head head, Columns columns, RowReader reader) {
        List<Row> rows = head.rows().stream()
                .filter(head::holdsSample)
                .filter(row -> Times.isTime(columns.timeOf(row)))
                .toList();
        double[] times = rows.stream().mapToDouble(reader::time).toArray();
        int forward = 0;
        int backward = 0;
        for (int at = 1; at < times.length; at++) {
            forward += times[at] > times[at - 1] ? 1 : 0;
            backward += times[at] < times[at - 1] ? 1 : 0;
        }
        for (int column : IntStream.concat(
                        columns.texts().stream().mapToInt(Integer::intValue), Arrays.stream(columns.metrics()))
                .toArray()) {
            if (forward + backward < times.length - 1
                    && (columns.texts().contains(column)
                            ? namesSeries(rows, times, column)
                            : numbersSeries(rows, times, column))) {
                throw new BadInputException(file + " holds several series, told apart by " + columns.describe(column)
                        + "; keep the rows of one VM, with each metric in a column of its own");
            }
        }
        if (!columns.isTimeCertain()
                && (backward > 0
                        || forward < times.length / 2
                        || Arrays.stream(times).allMatch(time -> time <= 1))) {
            throw new BadInputException(file + " has no column of times; add one, or name it timestamp");
        }
        if (Math.min(forward, backward) > MOST_STRAY_STEPS) {
            throw new BadInputException(
                    file + " is not in order of time; sort its rows by " + columns.describe(columns.time()));
        }
        if (forward + backward == 0 && times.length > MOST_ROWS_AT_ONE_TIME) {
            throw new BadInputException(file + ": the first " + times.length + " rows have the same time in "
                    + columns.describe(columns.time())
                    + "; export the times in full, as a spreadsheet may have rounded them");
        }
        return backward > forward;
    }

    /** Whether most times have several rows, which carry the same few numbers in this column, each once. */
    private static boolean numbersSeries(List<Row> rows, double[] times, int column) {
        Map<Double, List<String>> byTime = new LinkedHashMap<>();
        for (int at = 0; at < times.length; at++) {
            byTime.computeIfAbsent(times[at], first -> new ArrayList<>())
                    .add(rows.get(at).cell(column));
        }
        Map<Set<String>, Long> sets = byTime.values().stream()
                .filter(cells -> cells.size() > 1 && Set.copyOf(cells).size() == cells.size())
                .collect(Collectors.groupingBy(Set::copyOf, Collectors.counting()));
        return sets.values().stream().anyMatch(count -> count > 1 && count > byTime.size() / 2);
    }

    /** Whether many rows share their time with a row that has other text in this column. */
    private static boolean namesSeries(List<Row> rows, double[] times, int column) {
        Map<Double, String> firstAtTime = new HashMap<>();
        int clashes = 0;
        for (int at = 0; at < times.length; at++) {
            String first = firstAtTime.putIfAbsent(times[at], rows.get(at).cell(column));
            clashes += first == null || first.equals(rows.get(at).cell(column)) ? 0 : 1;
        }
        return clashes > times.length / 4;
    }
}
