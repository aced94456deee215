package io.virtdrift.cli.command;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.simulation.Comparison;
import io.virtdrift.advice.simulation.DispatchPolicy;
import io.virtdrift.advice.simulation.Outcome;
import io.virtdrift.advice.simulation.Scenario;
import io.virtdrift.advice.simulation.Window;
import io.virtdrift.advice.training.SyntheticTraces;
import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.cli.trace.ComparisonText;
import io.virtdrift.cli.trace.ThreadedParallelism;
import io.virtdrift.cli.trace.TraceOptions;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Compares allocation policies on a trace. */
@Command(description = "Example: virtdrift simulate --trace requests.csv")
public final class SimulateCommand implements Runnable {
    /** A large fleet averages over many neighbours in one draw; a small one needs several to be as steady. */
    private static final int NODES_OVER_ALL_DRAWS = 128;

    private static final int MOST_DEFAULT_DRAWS = 8;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "A CSV of timestamp,<count> with at least 360 bins. Default: synthetic traffic")
    private @Nullable Path trace;

    @Option(names = "--nodes", paramLabel = "N", description = "How many VMs, up to 10,000. Default: 16")
    private int nodes = 16;

    @Option(
            names = "--neighbours",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Whether noisy neighbours slow some VMs. Default: true")
    private boolean neighbours = true;

    @Option(
            names = "--policy",
            paramLabel = "NAME",
            split = ",",
            description = "Compare only these with capacity. Default: all")
    private List<String> policyNames = new ArrayList<>();

    @Option(
            names = "--draws",
            paramLabel = "N",
            description =
                    "How often each run is played, with other jobs and neighbours. Default: 8 up to 16 nodes, falling to 1")
    private @Nullable Integer draws;

    @Option(names = "--seed", paramLabel = "N", description = "Other draws of the jobs and neighbours. Default: 1")
    private long seed = 1;

    @Option(names = "--json", description = "Print JSON in place of a table.")
    private boolean json;

    @Mixin
    private final TraceOptions traces = new TraceOptions();

    @Mixin
    private final SettingsOptions options = new SettingsOptions("hints.");

    @Override
    public void run() {
        Bounds.require("--nodes", nodes, 1, Scenario.MOST_NODES);
        int plays = draws == null ? Math.max(1, Math.min(MOST_DEFAULT_DRAWS, NODES_OVER_ALL_DRAWS / nodes)) : draws;
        Bounds.require("--draws", plays, 1, 1000);
        Set<DispatchPolicy> policies = policies();
        AllocationNetwork network = WeightsFile.load(options.load().weightsFile());
        List<Window> windows = trace == null
                ? SyntheticTraces.oneOfEachShape(new SplittableRandom(seed))
                : Window.aroundPeaks(traces.counts(trace), trace.toString());
        List<Scenario> runs = Scenario.grid(
                Collections.nCopies(plays, windows).stream()
                        .flatMap(List::stream)
                        .toList(),
                nodes,
                neighbours ? Scenario.USUAL_NOISY_SHARE : 0,
                seed);
        Map<DispatchPolicy, Outcome> outcomes;
        try (Progress progress = Progress.start("simulate", spec.commandLine().getErr())) {
            outcomes = Comparison.of(
                    runs, policies, network, new ThreadedParallelism(runs.size() * policies.size(), progress::set));
        }
        if (outcomes.values().stream().anyMatch(outcome -> outcome.jobs() == 0)) {
            throw new BadInputException(
                    "the trace is so sparse that no job was simulated; use a longer step, or more --nodes");
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(ComparisonText.json(outcomes, nodes, runs.size()));
        } else {
            out.printf(
                    Locale.ROOT,
                    "Response times in mean job sizes: geometric means of %d runs on %d VMs, %s.%n%n",
                    runs.size(),
                    nodes,
                    neighbours ? "with noisy neighbours" : "all quiet");
            ComparisonText.table(outcomes).print(out);
        }
    }

    private Set<DispatchPolicy> policies() {
        if (policyNames.isEmpty()) {
            return EnumSet.allOf(DispatchPolicy.class);
        }
        Set<DispatchPolicy> policies = EnumSet.of(DispatchPolicy.CAPACITY);
        for (String name : policyNames) {
            policies.add(Stream.of(DispatchPolicy.values())
                    .filter(policy -> policy.label().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("there is no policy \"" + name + "\"; choose from "
                            + Stream.of(DispatchPolicy.values())
                                    .map(DispatchPolicy::label)
                                    .collect(Collectors.joining(", ")))));
        }
        return policies;
    }
}
