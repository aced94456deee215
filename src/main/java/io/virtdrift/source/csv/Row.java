package io.virtdrift.source.csv;

import java.util.List;

/**
 * One CSV record.
 *
 * @param line where it starts, from 1
 * @param cells without surrounding space
 */
record Row(long line, List<String> cells) {
    int width() {
        return cells.size();
    }

    /** Empty past the end of the row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    long filledCells() {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
}
