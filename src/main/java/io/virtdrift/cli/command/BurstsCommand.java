package io.virtdrift.cli.command;

import io.virtdrift.cli.terminal.CsvOutput;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.cli.trace.BinLengths;
import io.virtdrift.cli.trace.TraceFile;
import io.virtdrift.cli.trace.TraceOptions;
import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.BurstState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the daemon's burst detector on a recorded trace. */
@Command(description = "Example: virtdrift bursts requests.csv > bursts.csv")
public final class BurstsCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A CSV of timestamp,<count>, plain or gzipped; - for stdin.")
    private Path file;

    @Option(
            names = "--packets",
            description =
                    "Ignore an idle machine's stray packets, as the daemon does. A column with \"packet\" in its name implies it.")
    private boolean packets;

    @Mixin
    private final TraceOptions traces = new TraceOptions();

    private record Bin(double epochSeconds, double count) {}

    @Override
    public void run() {
        try (TraceFile trace = traces.open(file);
                Progress progress = Progress.start("bursts", spec.commandLine().getErr());
                CsvOutput out = new CsvOutput(
                        spec.commandLine().getOut(),
                        progress,
                        "timestamp",
                        "index",
                        "bursting",
                        "unit_free_index",
                        "count",
                        "calm_count")) {
            boolean ofPackets =
                    packets || trace.column().toLowerCase(Locale.ROOT).contains("packet");
            BinLengths lengths = new BinLengths();
            // The first row's length is known only from the second.
            List<Bin> first = new ArrayList<>();
            double seconds = Double.NaN;
            while (first.size() < 2 && trace.next()) {
                first.add(new Bin(trace.epochSeconds(), trace.count()));
                seconds = lengths.next(trace.epochSeconds());
            }
            double firstSeconds = Double.isNaN(seconds) ? 1 : seconds;
            BurstDetector detector =
                    ofPackets ? BurstDetector.forPackets(firstSeconds) : BurstDetector.forRequests(firstSeconds);
            first.forEach(bin -> write(bin, firstSeconds, detector, out));
            boolean wanted = first.size() == 2;
            while (wanted && trace.next()) {
                seconds = lengths.next(trace.epochSeconds());
                progress.set(trace.doneRatio());
                wanted = write(
                        new Bin(trace.epochSeconds(), trace.count()),
                        Double.isNaN(seconds) ? 1 : seconds,
                        detector,
                        out);
            }
        }
    }

    /** False once nobody reads any more. */
    private static boolean write(Bin bin, double seconds, BurstDetector detector, CsvOutput out) {
        detector.observe(bin.count(), seconds);
        BurstState state = detector.state();
        return out.write(
                CsvOutput.timestamp(bin.epochSeconds()),
                CsvOutput.number(state.index()),
                state.bursting() ? "1" : "0",
                CsvOutput.number(state.unitFreeIndex()),
                CsvOutput.number(bin.count()),
                CsvOutput.number(state.calmArrivalsPerSecond() * seconds));
    }
}
