package io.virtdrift.cli.terminal;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;

/** Streams a command's rows to stdout. A reader that leaves, as {@code head} does, is no failure; a full disk is. */
public final class CsvOutput implements AutoCloseable {
    private static final int BLOCK_CHARS = 1 << 15;
    private static final String FORMULA_STARTS = "=+-@";
    private static final int DIGITS = 7;

    private final PrintWriter out;
    private final Progress progress;
    private final StringWriter block = new StringWriter();
    private final CsvWriter csv =
            CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(block);
    private boolean readerLeft;

    public CsvOutput(PrintWriter out, Progress progress, String... header) {
        this.out = out;
        this.progress = progress;
        csv.writeRecord(header);
    }

    /** A cell for a name that someone else chose, which neither a terminal nor a spreadsheet will act on. */
    public static String text(String name) {
        String printable = Text.printable(name);
        return !printable.isEmpty() && FORMULA_STARTS.indexOf(printable.charAt(0)) >= 0 ? "'" + printable : printable;
    }

    /** A cell with seven significant digits, or an empty one for NaN. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return "";
        }
        int decimals = value == 0 ? 0 : DIGITS - 1 - (int) Math.floor(Math.log10(Math.abs(value)));
        return Math.abs(decimals) > 20
                ? Double.toString(value)
                : plain(Math.round(value * Math.pow(10, decimals)), decimals);
    }

    /** A cell of epoch seconds, with milliseconds only where there are some. */
    public static String timestamp(double epochSeconds) {
        return plain(Math.round(epochSeconds * 1000), 3);
    }

    private static String plain(long digits, int decimals) {
        return BigDecimal.valueOf(digits, decimals).stripTrailingZeros().toPlainString();
    }

    /** False once nobody reads any more. */
    public boolean write(String... cells) {
        csv.writeRecord(cells);
        if (block.getBuffer().length() >= BLOCK_CHARS) {
            flush();
        }
        return !readerLeft;
    }

    private void flush() {
        progress.above(() -> out.append(block.getBuffer()).flush());
        block.getBuffer().setLength(0);
        if (!readerLeft && out.checkError()) {
            readerLeft = true;
            if (!StandardStream.OUT.isPipe()) {
                throw new UnavailableException(
                        "cannot write the results, so they are incomplete; check that the disk is not full");
            }
        }
    }

    @Override
    public void close() {
        flush();
    }
}
