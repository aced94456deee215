package io.virtdrift.app.command;

import io.virtdrift.anomaly.Scorer;
import io.virtdrift.app.replay.Method;
import io.virtdrift.app.replay.Stopwatch;
import io.virtdrift.app.settings.Settings;
import io.virtdrift.app.settings.SettingsOptions;
import io.virtdrift.app.terminal.CsvOptions;
import io.virtdrift.app.terminal.CsvOutput;
import io.virtdrift.app.terminal.Progress;
import io.virtdrift.collect.csv.SampleFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Scores recorded samples with the daemon's detector. */
@Command(description = "Example: virtdrift replay web.csv.gz > scores.csv")
public final class ReplayCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A CSV of timestamp,<metric>,..., plain or gzipped; - for stdin.")
    private Path file;

    @Option(
            names = "--method",
            paramLabel = "virtdrift|paper",
            description = "The daemon's detector (the default), or the published method.")
    private Method method = Method.VIRTDRIFT;

    @Mixin
    private final CsvOptions csv = new CsvOptions();

    @Mixin
    private final SettingsOptions options = new SettingsOptions("detector.");

    @Override
    public void run() {
        Settings settings = options.load();
        try (SampleFile samples = csv.open(file);
                Progress progress = Progress.start("replay", spec.commandLine().getErr());
                CsvOutput out = new CsvOutput(
                        spec.commandLine().getOut(),
                        progress,
                        "timestamp",
                        "score",
                        "anomalous",
                        "top_metric",
                        "threshold")) {
            Scorer scorer = method.scorer(samples.columns(), settings.warmUp());
            Stopwatch stopwatch = new Stopwatch();
            while (samples.next()) {
                scorer.observe(
                        samples.epochSeconds(), stopwatch.elapsedUntil(samples.epochSeconds()), samples.values());
                progress.set(samples.doneRatio());
                if (!out.write(
                        CsvOutput.timestamp(samples.epochSeconds()),
                        CsvOutput.number(scorer.score()),
                        scorer.anomalous() ? "1" : "0",
                        scorer.ready() ? CsvOutput.text(scorer.topMetric()) : "",
                        CsvOutput.number(scorer.threshold()))) {
                    return;
                }
            }
        }
    }
}
