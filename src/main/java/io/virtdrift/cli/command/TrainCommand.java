package io.virtdrift.cli.command;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.training.Curriculum;
import io.virtdrift.advice.training.Exam;
import io.virtdrift.advice.training.Trainer;
import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.cli.trace.FleetComparisonText;
import io.virtdrift.cli.trace.ThreadedParallelism;
import io.virtdrift.cli.trace.TraceOptions;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Trains the allocation networks, and writes their weights if they beat the baselines. */
@Command(description = "Example: virtdrift train --trace vm-starts.csv --output weights.json")
public final class TrainCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description =
                    "A CSV of timestamp,<count> with the VM starts in each of at least 360 minutes. Default: the made-up bursts behind the shipped weights")
    private @Nullable Path trace;

    @Option(
            names = "--fleet",
            paramLabel = "DIR",
            description = "A folder with vms.csv and demand.csv, as for simulate. Default: made-up VMs")
    private @Nullable Path fleet;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write the weights. Default: ${DEFAULT-VALUE}")
    private Path output = Path.of("allocation-weights.json");

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "How many simulated runs to learn from. Default: ${DEFAULT-VALUE}")
    private int runs = Trainer.DEFAULT_RUNS;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same seed gives the same weights. Default: ${DEFAULT-VALUE}")
    private long seed = 1;

    @Mixin
    private final TraceOptions traces = new TraceOptions();

    private int tenthsDone;

    @Override
    public void run() {
        Bounds.require("--runs", runs, 20, 1_000_000);
        WeightsFile.requireReplaceable(output);
        SplittableRandom random = new SplittableRandom(seed);
        Curriculum curriculum =
                new Curriculum(traces.tenants(fleet, random.split()), trace == null ? null : traces.counts(trace));
        AllocationNetwork network;
        Exam exam;
        try (Progress progress = Progress.start("train", spec.commandLine().getErr())) {
            network = Trainer.train(
                    curriculum, runs, random.split(), new ThreadedParallelism(runs, done -> show(progress, done)));
        }
        try (Progress progress = Progress.start("examine", spec.commandLine().getErr())) {
            exam = Exam.take(network, curriculum, random.split(), new ThreadedParallelism(Exam.RUNS, progress::set));
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println("Shortfall per thousand, on " + Exam.RUNS + " runs that training did not see:\n");
        FleetComparisonText.table(exam.results()).print(out);
        out.flush();
        exam.failure().ifPresent(failure -> {
            throw new UnavailableException(
                    "nothing was written, because " + failure + "; keep the weights that you have, or try more --runs");
        });
        WeightsFile.save(network, output);
        out.println("\nWrote " + Text.printable(output.toString())
                + ". Set hints.weights-file to it, and restart the daemon.");
    }

    /** Training takes minutes, so a log gets a line for each tenth in place of the bar. */
    private void show(Progress progress, double doneRatio) {
        progress.set(doneRatio);
        if (!progress.visible() && doneRatio * 10 >= tenthsDone + 1) {
            spec.commandLine().getErr().println("train: " + 10 * ++tenthsDone + "%");
        }
    }
}
