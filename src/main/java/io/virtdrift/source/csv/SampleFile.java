package io.virtdrift.source.csv;

import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams the samples of a table of {@code timestamp,<column>,...}, oldest first, in constant memory. It takes the
 * table as Grafana, pandas and spreadsheets export it, and throws {@link BadInputException} with line and column.
 */
public final class SampleFile implements AutoCloseable {
    private final Input input;
    private final Head head;
    private final List<String> names;
    private final List<String> textColumns;
    private final RowReader reader;
    private final Rows rows;
    private final CsvSample sample;
    private final @Nullable SampleStack reversed;

    private SampleFile(Input input, Conventions conventions) {
        this.input = input;
        head = Head.of(input);
        Columns columns = new Columns(input.name(), head, conventions.ignoredColumns());
        names = columns.names();
        textColumns = columns.texts().stream().map(columns::describe).toList();
        reader = new RowReader(input, head, columns, conventions);
        sample = new CsvSample(names.size());
        reversed = RowOrder.isNewestFirst(input.name(), head, columns, reader) ? new SampleStack(names.size()) : null;
        rows = new Rows(input, head.separator(), true);
        reader.rewind();
    }

    /** Opens a plain or gzipped file; {@code -} is standard input. */
    public static SampleFile open(Path file, Conventions conventions) {
        Input input = Input.of(file);
        try {
            return new SampleFile(input, conventions);
        } catch (RuntimeException refused) {
            try {
                input.close();
            } catch (IOException failure) {
                refused.addSuppressed(failure);
            }
            throw refused;
        }
    }

    public String name() {
        return input.name();
    }

    /** The names of the metrics: at least one, and no two alike. */
    public List<String> columns() {
        return names;
    }

    /** One for each of {@link #columns}. */
    public List<ColumnFacts> facts() {
        return IntStream.range(0, names.size())
                .mapToObj(metric -> reader.facts(metric, names.get(metric), reversed != null))
                .toList();
    }

    /** The columns that were left out because they hold text, each such as {@code column 2 (host)}. */
    public List<String> textColumns() {
        return textColumns;
    }

    /** Moves to the next sample; false at the end. */
    public boolean next() {
        if (reversed == null) {
            return readRow();
        }
        while (readRow()) {
            reversed.push(sample);
        }
        try {
            return reversed.pop(sample);
        } catch (IOException failure) {
            throw new UnavailableException(
                    "cannot read a temporary file (" + failure.getMessage() + "); check the disk", failure);
        }
    }

    private boolean readRow() {
        for (Row row = rows.next(); row != null; row = rows.next()) {
            if (head.isEndedBy(row)) {
                throw new BadInputException(name() + " line " + row.line()
                        + " begins a second table, with other columns; save each table in a file of its own");
            }
            if (head.holdsSample(row)) {
                sample.line = row.line();
                sample.epochSeconds = reader.time(row);
                reader.values(row, sample.values);
                return true;
            }
        }
        return false;
    }

    /** To the millisecond. It may repeat, or step back where the recorder's clock did. */
    public double epochSeconds() {
        return sample.epochSeconds;
    }

    /** One for each of {@link #columns}: finite, or NaN for missing. The array is reused. */
    public double[] values() {
        return sample.values;
    }

    /** The sample's line in the file, from 1. */
    public long line() {
        return sample.line;
    }

    /** From 0 to 1, or NaN if the length is unknown. */
    public double doneRatio() {
        return reversed == null ? input.readRatio() : reversed.poppedRatio();
    }

    @Override
    public void close() {
        try (input;
                reversed) {
            // Both are only to be closed.
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
