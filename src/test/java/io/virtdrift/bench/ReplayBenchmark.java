package io.virtdrift.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.cli.terminal.CsvOutput;
import io.virtdrift.detect.Detector;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Times the built {@code replay} on files of 12 metrics, beside the detector alone on the same samples.
 * The argument, if any, is the number of rows in the largest file.
 */
public final class ReplayBenchmark {
    private static final long START = 1_767_225_600;

    private ReplayBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int most = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1_000_000;
        Path dir = Files.createTempDirectory("replay-benchmark");
        Path file = dir.resolve("samples.csv");
        Path report = dir.resolve("report.html");
        try {
            double startUp = replay(write(file, 100, Form.PLAIN)).seconds();
            System.out.printf(
                    Locale.ROOT,
                    "Start-up takes %.2f s.%n%n| Input | Rows | Seconds | Rows a second after start-up | Peak RSS, MiB |%n|---|---|---|---|---|%n",
                    startUp);
            for (int rows : new int[] {40_320, 403_200}) {
                print("plain", rows, replay(write(file, rows, Form.PLAIN)), startUp);
            }
            for (Form form : Form.values()) {
                print(
                        form.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                        most,
                        replay(write(file, most, form)),
                        startUp);
            }
            print(
                    "plain, with --report",
                    most,
                    replay(write(file, most, Form.PLAIN), "--report", report.toString()),
                    startUp);
            System.out.printf(
                    Locale.ROOT,
                    "%nThe report has %,d bytes. The detector alone scores %,.0f rows a second.%n",
                    Files.size(report),
                    detectorAlone(most));
        } finally {
            Files.deleteIfExists(report);
            Files.deleteIfExists(file);
            Files.delete(dir);
        }
    }

    private enum Form {
        PLAIN,
        GZIPPED_WITH_ISO_TIMES,
        SEMICOLONS_AND_DECIMAL_COMMAS,
        VALUES_WITH_UNITS
    }

    private record Run(double seconds, long peakKib) {}

    private static void print(String input, int rows, Run run, double startUp) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.1f | %,.0f | %d |%n",
                input,
                rows,
                run.seconds(),
                rows / (run.seconds() - startUp),
                run.peakKib() >> 10);
    }

    private static double[] sample(Random random, int row) {
        double wave = 1 + 0.4 * Math.sin(2 * Math.PI * row / 5760);
        return Feature.ALL.stream()
                .mapToDouble(feature -> wave
                        * (1 + 0.2 * random.nextDouble())
                        * switch (feature.unit()) {
                            case RATIO -> 0.3;
                            case SECONDS -> 0.002;
                            case BYTES, BYTES_PER_SECOND, BITS_PER_SECOND -> 2e6;
                            case PER_SECOND, NONE -> 300;
                        })
                .toArray();
    }

    private static Path write(Path file, int rows, Form form) throws IOException {
        Random random = new Random(1);
        boolean zipped = form == Form.GZIPPED_WITH_ISO_TIMES;
        try (OutputStream bytes = Files.newOutputStream(file);
                Writer out = new BufferedWriter(
                        new OutputStreamWriter(zipped ? new GZIPOutputStream(bytes, 1 << 16) : bytes, UTF_8))) {
            for (int row = -1; row < rows; row++) {
                StringJoiner cells = new StringJoiner(",", "", "\n");
                long time = START + 15L * row;
                cells.add(
                        row < 0
                                ? "timestamp"
                                : zipped ? Instant.ofEpochSecond(time).toString() : Long.toString(time));
                double[] values = sample(random, row);
                for (Feature feature : Feature.ALL) {
                    double value = values[feature.index()];
                    cells.add(
                            row < 0
                                    ? feature.metric()
                                    : form == Form.VALUES_WITH_UNITS
                                            ? withUnit(feature.unit(), value)
                                            : CsvOutput.number(value));
                }
                out.write(
                        form == Form.SEMICOLONS_AND_DECIMAL_COMMAS
                                ? cells.toString().replace(',', ';').replace('.', ',')
                                : cells.toString());
            }
        }
        return file;
    }

    private static String withUnit(Unit unit, double value) {
        return switch (unit) {
            case RATIO -> Math.rint(value * 1e3) / 10 + "%";
            case SECONDS -> Math.rint(value * 1e5) / 100 + " ms";
            case BYTES, BYTES_PER_SECOND, BITS_PER_SECOND -> Math.rint(value / 1e4) / 100 + " MB/s";
            case PER_SECOND, NONE -> Math.round(value) + " ops/s";
        };
    }

    private static Run replay(Path file, String... flags) throws IOException, InterruptedException {
        long started = System.nanoTime();
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of("bin/virtdrift", "replay", file.toString()), Stream.of(flags))
                                .toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        long peakKib = 0;
        while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
            peakKib = Math.max(peakKib, peakKib(process.pid()));
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException("replay exited with " + process.exitValue());
        }
        return new Run((System.nanoTime() - started) / 1e9, peakKib);
    }

    /** 0 once the process has ended. */
    private static long peakKib(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }

    private static double detectorAlone(int rows) {
        Random random = new Random(1);
        double[][] week =
                IntStream.range(0, 40_320).mapToObj(row -> sample(random, row)).toArray(double[][]::new);
        Detector detector = new Detector(Feature.METRICS, Duration.ofMinutes(15));
        long started = System.nanoTime();
        for (int row = 0; row < rows; row++) {
            detector.observe(START + 15.0 * row, 15, week[row % week.length]);
        }
        return rows / ((System.nanoTime() - started) / 1e9);
    }
}
