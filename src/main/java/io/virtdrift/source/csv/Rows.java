package io.virtdrift.source.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifiers;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** One pass over the records of an input that hold anything. */
final class Rows {
    private static final int MOST_ROW_CHARS = 1 << 18;
    private static final int MOST_CELLS = 4096;

    private final String name;
    private final Iterator<CsvRecord> records;
    private long line;

    Rows(Input input, char separator, boolean lastPass) {
        name = input.name();
        CsvRecordHandler handler = CsvRecordHandler.of(limits -> limits.fieldModifier(FieldModifiers.STRIP)
                .maxFields(MOST_CELLS)
                .maxFieldSize(MOST_ROW_CHARS)
                .maxRecordSize(MOST_ROW_CHARS));
        try {
            Charset charset = input.charset();
            records = CsvReader.builder()
                    .fieldSeparator(separator)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .trimWhitespacesAroundQuotes(true)
                    .detectBomHeader(true)
                    .maxBufferSize(2 * MOST_ROW_CHARS)
                    .build(handler, input.rewind(lastPass), charset)
                    .iterator();
        } catch (IOException | UncheckedIOException failure) {
            throw explain(failure);
        }
    }

    /** Null at the end. */
    @Nullable
    Row next() {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                line = record.getStartingLineNumber();
                for (String cell : record.getFields()) {
                    if (!cell.isEmpty()) {
                        return new Row(line, record.getFields());
                    }
                }
            }
            return null;
        } catch (CsvParseException | UncheckedIOException failure) {
            throw explain(failure);
        }
    }

    private RuntimeException explain(Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String place = name + (line == 0 ? " line 1" : " after line " + line);
        if (cause instanceof ZipException || cause instanceof EOFException) {
            return new BadInputException(
                    place + ": the gzip data is damaged or cut short; copy or compress the file again", failure);
        }
        if (cause instanceof IOException) {
            return new UnavailableException(
                    place + ": reading failed (" + cause.getMessage() + "); check the disk or the pipe", failure);
        }
        return new BadInputException(
                place + ": a row has a stray quote, or is over the limits of " + MOST_CELLS + " cells and "
                        + MOST_ROW_CHARS + " characters; correct it, or save the table again as CSV",
                failure);
    }
}
