package io.virtdrift.app.command;

import io.virtdrift.anomaly.Detector;
import io.virtdrift.anomaly.Scorer;
import io.virtdrift.app.replay.Backtest;
import io.virtdrift.app.replay.Method;
import io.virtdrift.app.replay.PastOptions;
import io.virtdrift.app.replay.Percentages;
import io.virtdrift.app.replay.ReportFile;
import io.virtdrift.app.replay.ScoreRows;
import io.virtdrift.app.replay.Stopwatch;
import io.virtdrift.app.settings.Settings;
import io.virtdrift.app.settings.SettingsOptions;
import io.virtdrift.app.terminal.CsvOptions;
import io.virtdrift.app.terminal.Progress;
import io.virtdrift.app.terminal.StandardStream;
import io.virtdrift.collect.Recording;
import io.virtdrift.collect.csv.SampleFile;
import io.virtdrift.model.BadInputException;
import io.virtdrift.model.Text;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Scores recorded samples with the daemon's detector. */
@Command(
        description = {
            "Prints one CSV row for each sample. A score depends only on the samples up to its own.",
            "",
            "  virtdrift replay web.csv.gz > scores.csv",
            "  virtdrift replay --prometheus.url=http://127.0.0.1:9090 --domain web --since 7d --report web.html",
            ""
        })
public final class ReplayCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "A CSV of timestamp,<metric>,..., plain or gzipped; - for standard input.")
    private @Nullable Path file;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write a page with plots, episodes, causes and alarms per day.")
    private @Nullable Path reportPath;

    @Option(
            names = "--explain",
            description = "Add a column with the observed and usual values of each anomalous sample.")
    private boolean explains;

    @Option(
            names = "--method",
            paramLabel = "virtdrift|paper",
            description = "The daemon's detector (the default), or the published method.")
    private Method method = Method.VIRTDRIFT;

    @Mixin
    private final CsvOptions csv = new CsvOptions();

    @Mixin
    private final PastOptions past = new PastOptions();

    @Mixin
    private final SettingsOptions options = new SettingsOptions("detector.", "sample.", "prometheus.");

    @Override
    public void run() {
        Settings settings = options.load();
        ReportFile report = reportPath == null ? null : new ReportFile(reportPath);
        try (Recording recording = open(settings)) {
            Backtest backtest = report == null ? null : new Backtest(recording, method, csv.zone());
            replay(recording, method.scorer(recording.columns(), settings.warmUp()), backtest);
            if (report != null && backtest != null) {
                report.write(backtest);
                note("wrote " + reportPath);
            }
        }
    }

    private Recording open(Settings settings) {
        if (file == null) {
            return past.open(settings, csv.zone());
        }
        if (past.anyGiven()) {
            throw new BadInputException(
                    "--domain, --since, --until and --instance choose from Prometheus; give either them or " + file);
        }
        SampleFile samples = csv.open(file);
        if (!samples.textColumns().isEmpty()) {
            note("left out what holds text and no numbers: " + String.join(", ", samples.textColumns()));
        }
        return samples;
    }

    private void replay(Recording recording, Scorer scorer, @Nullable Backtest backtest) {
        // Someone who asks for a report at a terminal does not want a week of rows there.
        PrintWriter out = backtest != null && StandardStream.OUT.isTerminal()
                ? new PrintWriter(Writer.nullWriter())
                : spec.commandLine().getOut();
        Stopwatch stopwatch = new Stopwatch();
        Percentages percentages = new Percentages(recording.columns());
        try (Progress progress = Progress.start("replay", spec.commandLine().getErr())) {
            if (!recording.next()) {
                throw new BadInputException(
                        recording.name() + " has a header but no samples; export it again with rows of data");
            }
            try (ScoreRows rows = new ScoreRows(out, progress, explains)) {
                do {
                    if (recording.restartedOrResized() && scorer instanceof Detector detector) {
                        detector.settle();
                    }
                    double elapsedSeconds = stopwatch.elapsedUntil(recording.epochSeconds());
                    scorer.observe(recording.epochSeconds(), elapsedSeconds, recording.values());
                    percentages.observe(recording.values());
                    progress.set(recording.doneRatio());
                    boolean isRead = rows.write(recording.epochSeconds(), scorer);
                    if (backtest != null) {
                        backtest.observe(recording, elapsedSeconds, scorer);
                    } else if (!isRead) {
                        return;
                    }
                } while (recording.next());
            }
        }
        if (stopwatch.stepsBack() > 0) {
            note(
                    "time went backwards at " + stopwatch.stepsBack()
                            + " of the rows, which were scored in the order given; sort the file unless its clock was set back");
        }
        percentages.warning().ifPresent(this::note);
        if (!scorer.ready()) {
            note(
                    "the samples end during the warm-up, which has no scores; replay a longer span, or lower --detector.warm-up");
        }
    }

    private void note(String text) {
        spec.commandLine().getErr().println("virtdrift: " + Text.printable(text));
    }
}
