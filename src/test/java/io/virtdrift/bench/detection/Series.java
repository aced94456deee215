package io.virtdrift.bench.detection;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.virtdrift.source.csv.Conventions;
import io.virtdrift.source.csv.SampleFile;
import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One machine's rows of a public data set, with the labels that its authors gave them. */
public record Series(String name, List<String> metrics, List<Row> rows, int firstScoredRow, List<Event> events) {
    /** The label is whether the row belongs to an anomaly. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared, and there are millions of values.
    public record Row(double epochSeconds, double[] values, boolean label) {}

    /** An anomaly and the metrics behind it; both rows are inclusive. */
    public record Event(int firstRow, int lastRow, List<String> metrics) {}

    /** Reads each series that the folder's index.csv lists, one at a time. */
    public static Stream<Series> in(Path folder) {
        List<NamedCsvRecord> causes = table(folder.resolve("interpretation.csv"));
        List<NamedCsvRecord> index = table(folder.resolve("index.csv"));
        if (index.isEmpty()) {
            throw new BadInputException(folder + " has no index.csv; see docs/benchmarks/detection.md for the layout");
        }
        return index.stream()
                .map(entry -> read(
                        folder,
                        entry.getField("name"),
                        Integer.parseInt(entry.getField("first_scored_row")),
                        causes.stream()
                                .filter(cause -> cause.getField("name").equals(entry.getField("name")))
                                .map(cause -> new Event(
                                        Integer.parseInt(cause.getField("start_row")),
                                        Integer.parseInt(cause.getField("end_row")),
                                        List.of(cause.getField("metrics").split(" "))))
                                .toList()));
    }

    private static Series read(Path folder, String name, int firstScoredRow, List<Event> events) {
        try (SampleFile file = SampleFile.open(folder.resolve(name + ".csv.gz"), Conventions.DEFAULT)) {
            int label = file.columns().size() - 1;
            List<Row> rows = new ArrayList<>();
            while (file.next()) {
                rows.add(new Row(file.epochSeconds(), Arrays.copyOf(file.values(), label), file.values()[label] == 1));
            }
            return new Series(name, file.columns().subList(0, label), rows, firstScoredRow, events);
        }
    }

    private static List<NamedCsvRecord> table(Path file) {
        if (!Files.exists(file)) {
            return List.of();
        }
        try (var reader = CsvReader.builder().ofNamedCsvRecord(file)) {
            return reader.stream().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
