package io.virtdrift.source.csv;

import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns the rows of one table into times and values. */
final class RowReader {
    private final Input input;
    private final Head head;
    private final Columns columns;
    private final int[] metrics;
    private final int leastWidth;
    private final Times times;
    private final Numbers numbers;

    RowReader(Input input, Head head, Columns columns, Conventions conventions) {
        this.input = input;
        this.head = head;
        this.columns = columns;
        metrics = columns.metrics();
        leastWidth = 1 + Math.max(columns.time(), metrics[metrics.length - 1]);
        times = new Times(conventions, head.column(columns.time()));
        numbers = new Numbers(conventions.decimalMark(), head.separator());
        settleAmbiguity();
    }

    /** The next row is the first again. */
    void rewind() {
        times.rewind();
    }

    double time(Row row) {
        try {
            return times.parse(columns.timeOf(row));
        } catch (CellException failure) {
            throw refusal(row, columns.time(), failure);
        }
    }

    void values(Row row, double[] into) {
        checkWidth(row);
        for (int metric = 0; metric < metrics.length; metric++) {
            try {
                into[metric] = numbers.parse(row.cell(metrics[metric]));
            } catch (CellException failure) {
                throw refusal(row, metrics[metric], failure);
            }
        }
    }

    /** A cell that cannot be read counts as missing here, and is refused when its row's turn comes. */
    ColumnFacts facts(int metric, String name, boolean newestFirst) {
        List<String> cells = new ArrayList<>(head.column(metrics[metric]));
        if (newestFirst) {
            Collections.reverse(cells);
        }
        return ColumnFacts.of(
                name,
                cells,
                cells.stream()
                        .mapToDouble(cell -> {
                            try {
                                return numbers.parse(cell);
                            } catch (CellException unreadable) {
                                return Double.NaN;
                            }
                        })
                        .toArray());
    }

    private void checkWidth(Row row) {
        int width = head.header().width();
        if (row.width() < leastWidth
                || (row.width() > width
                        && !String.join("", row.cells().subList(width, row.width()))
                                .isEmpty())) {
            throw new BadInputException(input.name() + " line " + row.line() + " has "
                    + Text.counted(row.width(), "cell") + " where the header has " + width
                    + (row.width() < width
                            ? "; complete the row or remove it"
                            : "; remove the extra ones, or put quotes around a number that holds the separator"));
        }
    }

    /** If the first rows can be read in two ways, reads on until a cell shows which is meant. */
    private void settleAmbiguity() {
        List<Row> doubtful = new ArrayList<>();
        for (Row row : head.rows()) {
            if (isAmbiguous(row)) {
                doubtful.add(row);
            }
        }
        doubtful.removeIf(row -> !isAmbiguous(row));
        if (doubtful.isEmpty()) {
            return;
        }
        Rows rows = new Rows(input, head.separator(), false);
        for (Row row = rows.next(); row != null && !doubtful.isEmpty(); row = rows.next()) {
            if (!isAmbiguous(row)) {
                while (!doubtful.isEmpty() && !isAmbiguous(doubtful.get(0))) {
                    doubtful.remove(0);
                }
            }
        }
        for (Row row : doubtful) {
            time(row);
            values(row, new double[metrics.length]);
        }
    }

    private boolean isAmbiguous(Row row) {
        boolean ambiguous = false;
        for (int metric = -1; metric < metrics.length && head.holdsSample(row); metric++) {
            try {
                if (metric < 0) {
                    times.parse(columns.timeOf(row));
                } else {
                    numbers.parse(row.cell(metrics[metric]));
                }
            } catch (CellException failure) {
                ambiguous |= failure.isAmbiguous();
            }
        }
        return ambiguous;
    }

    private BadInputException refusal(Row row, int column, CellException failure) {
        return new BadInputException(
                input.name() + " line " + row.line() + ", " + columns.describe(column) + ": \""
                        + Columns.shortened(row.cell(column)) + "\" " + failure.getMessage(),
                failure);
    }
}
