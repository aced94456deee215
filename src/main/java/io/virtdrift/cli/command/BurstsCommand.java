package io.virtdrift.cli.command;

import io.virtdrift.cli.terminal.CsvOutput;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.cli.trace.TraceFile;
import io.virtdrift.cli.trace.TraceOptions;
import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.BurstState;
import java.nio.file.Path;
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
            BurstDetector detector =
                    packets || trace.column().toLowerCase(Locale.ROOT).contains("packet")
                            ? BurstDetector.forPackets()
                            : BurstDetector.forRequests();
            boolean wanted = true;
            while (wanted && trace.next()) {
                // The detector counts time in bins, whatever their length.
                detector.observe(trace.count(), 1);
                BurstState state = detector.state();
                progress.set(trace.doneRatio());
                wanted = out.write(
                        CsvOutput.timestamp(trace.epochSeconds()),
                        CsvOutput.number(state.index()),
                        state.bursting() ? "1" : "0",
                        CsvOutput.number(state.unitFreeIndex()),
                        CsvOutput.number(trace.count()),
                        CsvOutput.number(state.calmArrivalsPerSecond()));
            }
        }
    }
}
