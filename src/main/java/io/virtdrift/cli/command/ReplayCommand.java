package io.virtdrift.cli.command;

import io.virtdrift.backtest.Backtest;
import io.virtdrift.backtest.FileReplay;
import io.virtdrift.backtest.FleetBacktest;
import io.virtdrift.backtest.FleetSummary;
import io.virtdrift.backtest.Replay;
import io.virtdrift.cli.replay.FleetText;
import io.virtdrift.cli.replay.PastOptions;
import io.virtdrift.cli.replay.ReplayOutput;
import io.virtdrift.cli.replay.ReportFile;
import io.virtdrift.cli.replay.ScoreRows;
import io.virtdrift.cli.terminal.CsvOptions;
import io.virtdrift.cli.terminal.Flags;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.cli.terminal.StandardStream;
import io.virtdrift.detect.Method;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Policy;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.source.csv.Recording;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.Text;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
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
            "  virtdrift replay --prometheus.url=http://127.0.0.1:9090 --all --since 30d",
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

    @Option(
            names = "--all",
            description = "Replay every VM in Prometheus, and count the notifications that they would have caused.")
    private boolean all;

    @Option(names = "--json", description = "With --all, print JSON in place of the tables.")
    private boolean json;

    @Option(
            names = "--column",
            paramLabel = "NAME=FEATURE",
            description = "Which feature a column is, as in 'CPU usage=cpu_usage_ratio', or none. May be repeated.")
    private List<String> columns = new ArrayList<>();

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
        Policy policy = new Policy(method, settings.warmUp(), settings.state().retention());
        if (file == null) {
            Flags.refuse(spec, "without a file", "--date-order", "--decimal-mark", "--ignore", "--column");
        }
        if (all) {
            replayFleet(settings, policy, report);
        } else {
            replayOne(settings, policy, report);
        }
    }

    private void replayFleet(Settings settings, Policy policy, @Nullable ReportFile report) {
        if (file != null) {
            throw new BadInputException("--all reads from Prometheus; give either it or " + file);
        }
        Flags.refuse(spec, "with --all", "--domain", "--instance", "--explain");
        FleetBacktest.Options fleet = new FleetBacktest.Options(
                PastOptions.prometheus(settings, "--all"),
                past.timeframe(settings, csv.zone()),
                policy,
                settings.rules(),
                csv.zone());
        FleetSummary summary;
        try (Progress progress = Progress.start("replay", spec.commandLine().getErr())) {
            summary = FleetBacktest.run(fleet, progress::set);
        }
        if (json) {
            spec.commandLine().getOut().println(Text.printable(Json.GSON.toJson(summary)));
        } else {
            FleetText.print(summary, spec.commandLine().getOut());
        }
        if (!summary.failed().isEmpty()) {
            note(summary.failed().size() + " of the VMs could not be replayed, and are listed");
        }
        if (report != null) {
            report.write(summary);
            note("wrote " + reportPath);
        }
    }

    private void replayOne(Settings settings, Policy policy, @Nullable ReportFile report) {
        Flags.refuse(spec, "without --all", "--json");
        try (Replay replay = open(settings)) {
            Backtest backtest = report == null ? null : new Backtest(replay, method, csv.zone());
            List<String> notes = run(replay, policy, backtest);
            notes.forEach(this::note);
            if (report != null && backtest != null) {
                report.write(backtest.summary(notes));
                note("wrote " + reportPath);
            }
        }
    }

    private Replay open(Settings settings) {
        if (file == null) {
            return past.open(settings, csv.zone());
        }
        if (past.anyGiven()) {
            throw new BadInputException(
                    "--domain, --since, --until and --instance choose from Prometheus; give either them or " + file);
        }
        Flags.refuse(spec, "with a file", "--prometheus.", "--sample.", "--detector.history");
        return new FileReplay(new Recording(csv.open(file), columns));
    }

    /** Returns what the user should know. */
    private List<String> run(Replay replay, Policy policy, @Nullable Backtest backtest) {
        // Someone who asks for a report at a terminal does not want a week of rows there.
        PrintWriter out = backtest != null && StandardStream.OUT.isTerminal()
                ? new PrintWriter(Writer.nullWriter())
                : spec.commandLine().getOut();
        List<String> notes = new ArrayList<>();
        try (Progress progress = Progress.start("replay", spec.commandLine().getErr());
                ReplayOutput output = new ReplayOutput(
                        replay.metrics(),
                        () -> new ScoreRows(replay, out, progress, explains),
                        backtest == null ? Machine.Listener.NONE : backtest)) {
            BooleanSupplier wanted = () -> backtest != null || output.isRead();
            replay.run(policy, output, doneRatio -> {
                progress.set(doneRatio);
                return wanted.getAsBoolean();
            });
            if (wanted.getAsBoolean()) {
                notes.addAll(replay.notes());
                notes.addAll(output.notes());
            }
        }
        return notes;
    }

    private void note(String text) {
        spec.commandLine().getErr().println("virtdrift: " + Text.printable(text));
    }
}
