package io.virtdrift.cli.terminal;

import io.virtdrift.support.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Aligned columns for a terminal. Every cell is made printable, since tenants choose names. */
public final class TextTable {
    /** One long name would otherwise push every row's remarks off the screen. */
    private static final int WIDEST_PADDED = 40;

    private final List<String[]> rows = new ArrayList<>();
    private final int[] widths;

    public TextTable(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    public void add(String... cells) {
        String[] row = new String[cells.length];
        for (int column = 0; column < cells.length; column++) {
            row[column] = Text.printable(cells[column]);
            widths[column] = Math.min(WIDEST_PADDED, Math.max(widths[column], row[column].length()));
        }
        rows.add(row);
    }

    public void print(PrintWriter out) {
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.length; column++) {
                line.append(row[column]).append(" ".repeat(Math.max(0, widths[column] - row[column].length()) + 2));
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
