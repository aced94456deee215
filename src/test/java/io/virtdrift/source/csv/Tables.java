package io.virtdrift.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.zip.GZIPOutputStream;

/** Reads a whole table into lists that tests can compare. */
final class Tables {
    /** Each row is its time, then its values. */
    record Table(List<String> columns, List<List<Double>> rows) {
        List<Double> column(int column) {
            return rows.stream().map(row -> row.get(column)).toList();
        }
    }

    private Tables() {}

    static Table read(String text) {
        return read(text.getBytes(UTF_8), Conventions.DEFAULT);
    }

    static Table read(byte[] bytes, Conventions conventions) {
        try {
            Path file = Files.write(Files.createTempFile("table", ".csv"), bytes);
            try (SampleFile samples = SampleFile.open(file, conventions)) {
                List<List<Double>> rows = new ArrayList<>();
                while (samples.next()) {
                    rows.add(DoubleStream.concat(
                                    DoubleStream.of(samples.epochSeconds()), Arrays.stream(samples.values()))
                            .boxed()
                            .toList());
                }
                return new Table(samples.columns(), rows);
            } finally {
                Files.delete(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (GZIPOutputStream zip = new GZIPOutputStream(bytes)) {
                zip.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
