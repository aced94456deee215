package io.virtdrift.cli.command;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.simulation.fleet.FleetComparison;
import io.virtdrift.advice.simulation.fleet.FleetSize;
import io.virtdrift.advice.simulation.fleet.Tenant;
import io.virtdrift.advice.simulation.requests.Comparison;
import io.virtdrift.advice.simulation.requests.DispatchPolicy;
import io.virtdrift.advice.simulation.requests.Outcome;
import io.virtdrift.advice.simulation.requests.Scenario;
import io.virtdrift.advice.simulation.requests.SyntheticTraces;
import io.virtdrift.advice.simulation.requests.Window;
import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.cli.trace.ComparisonText;
import io.virtdrift.cli.trace.FleetComparisonText;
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
import java.util.Optional;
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

/** Compares ways of placing and moving VMs on a fleet, or of balancing requests on a trace. */
@Command(
        description = {
            "With --fleet or --hosts it places and moves VMs. Otherwise it balances requests over VMs.",
            "",
            "  virtdrift simulate --fleet DIR --hosts 16 --cpus 32 --memory-gib 384",
            "  virtdrift simulate --trace requests.csv",
            ""
        })
public final class SimulateCommand implements Runnable {
    /** A large fleet averages over many neighbours in one draw; a small one needs several to be as steady. */
    private static final int NODES_OVER_ALL_DRAWS = 128;

    private static final int MOST_DEFAULT_DRAWS = 8;

    /** The same for placing, where a run with little shortfall says little. */
    private static final int HOSTS_OVER_ALL_DRAWS = 1000;

    private static final List<String> FLEET_FLAGS = List.of("--fleet", "--hosts", "--cpus", "--memory-gib");
    private static final List<String> REQUEST_FLAGS =
            List.of("--trace", "--nodes", "--neighbours", "--policy", "--column");

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--fleet",
            paramLabel = "DIR",
            description = "A folder with vms.csv and demand.csv. Default: made-up VMs")
    private @Nullable Path fleet;

    @Option(names = "--hosts", paramLabel = "N", description = "How many hosts, up to 2,000. Default: ${DEFAULT-VALUE}")
    private int hosts = FleetSize.USUAL.hosts();

    @Option(names = "--cpus", paramLabel = "N", description = "A host's CPUs. Default: ${DEFAULT-VALUE}")
    private int cpus = FleetSize.USUAL.cpus();

    @Option(names = "--memory-gib", paramLabel = "N", description = "A host's memory. Default: ${DEFAULT-VALUE}")
    private long memoryGib = FleetSize.USUAL.memoryBytes() >> 30;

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
                    "How often each run is played, with other arrivals. Default: more for small fleets, falling to 1")
    private @Nullable Integer draws;

    @Option(names = "--seed", paramLabel = "N", description = "Other draws of all that is random. Default: 1")
    private long seed = 1;

    @Option(names = "--json", description = "Print JSON in place of a table.")
    private boolean json;

    @Mixin
    private final TraceOptions traces = new TraceOptions();

    @Mixin
    private final SettingsOptions options = new SettingsOptions("hints.");

    @Override
    public void run() {
        Optional<String> ofFleet = given(FLEET_FLAGS);
        Optional<String> ofRequests = given(REQUEST_FLAGS);
        if (ofFleet.isPresent() && ofRequests.isPresent()) {
            throw new BadInputException(ofFleet.get() + " is for placing VMs, and " + ofRequests.get()
                    + " for balancing requests; remove one");
        }
        AllocationNetwork network = WeightsFile.load(options.load().weightsFile());
        if (ofFleet.isPresent()) {
            placeAndMove(network);
        } else {
            balanceRequests();
        }
    }

    private Optional<String> given(List<String> flags) {
        return flags.stream()
                .filter(spec.commandLine().getParseResult()::hasMatchedOption)
                .findFirst();
    }

    private void placeAndMove(AllocationNetwork network) {
        Bounds.require("--hosts", hosts, 1, 2000);
        Bounds.require("--cpus", cpus, 1, 1024);
        Bounds.require("--memory-gib", (double) memoryGib, 1, 65_536);
        int plays = draws == null ? Math.max(1, HOSTS_OVER_ALL_DRAWS / Math.max(10, hosts)) : draws;
        Bounds.require("--draws", plays, 1, 1000);
        List<Tenant> tenants = traces.tenants(fleet, new SplittableRandom(seed));
        FleetComparison results;
        try (Progress progress = Progress.start("simulate", spec.commandLine().getErr())) {
            results = FleetComparison.of(
                    tenants,
                    new FleetSize(hosts, cpus, memoryGib << 30),
                    network,
                    plays,
                    seed,
                    new ThreadedParallelism(FleetComparison.pieces(plays), progress::set));
        }
        int leftOut = results.rebalancing().values().iterator().next().leftOut();
        if (leftOut > 0) {
            spec.commandLine()
                    .getErr()
                    .println("virtdrift: no host had room for " + leftOut + " of the " + tenants.size()
                            + " VMs, so moving is compared without them");
        }
        if (json) {
            spec.commandLine().getOut().println(FleetComparisonText.json(results));
        } else {
            FleetComparisonText.print(results, spec.commandLine().getOut());
        }
    }

    private void balanceRequests() {
        Bounds.require("--nodes", nodes, 1, Scenario.MOST_NODES);
        int plays = draws == null ? Math.max(1, Math.min(MOST_DEFAULT_DRAWS, NODES_OVER_ALL_DRAWS / nodes)) : draws;
        Bounds.require("--draws", plays, 1, 1000);
        Set<DispatchPolicy> policies = policies();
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
                    runs, policies, new ThreadedParallelism(runs.size() * policies.size(), progress::set));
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
                                    .collect(Collectors.joining(", "))
                            + ", or compare ways of choosing K with --fleet")));
        }
        return policies;
    }
}
