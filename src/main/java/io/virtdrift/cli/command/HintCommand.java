package io.virtdrift.cli.command;

import com.google.gson.JsonObject;
import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.Situation;
import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the network's K for a fleet that the flags describe. */
@Command(description = "Example: virtdrift hint --index 240 --nodes 100 --available 80 --load 0.6 --slowed 0.2")
public final class HintCommand implements Runnable {
    private static final int MOST_NODES = 100_000;
    private static final double LARGEST_INDEX = 1e15;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--index",
            paramLabel = "I",
            description = "The index of dispersion of the VM starts in a minute. Default: 1, as for Poisson arrivals")
    private double index = 1;

    @Option(names = "--nodes", paramLabel = "NT", required = true, description = "All hosts in the fleet.")
    private int nodes;

    @Option(names = "--available", paramLabel = "N", description = "The hosts that can take work. Default: all")
    private @Nullable Integer available;

    @Option(names = "--load", paramLabel = "RATIO", description = "The busy share of their CPUs, from 0 to 1.")
    private @Nullable Double load;

    @Option(
            names = "--slowed",
            paramLabel = "RATIO",
            description = "The share of them whose weight is below 0.8. Give it together with --load.")
    private @Nullable Double slowed;

    @Option(
            names = "--starts",
            paramLabel = "RATE",
            description = "The VMs that start in a minute now, with --load. Default: a usual rate for each K")
    private @Nullable Double starts;

    @Mixin
    private final SettingsOptions options = new SettingsOptions("hints.");

    @Override
    public void run() {
        Situation situation = situation();
        AllocationNetwork network = WeightsFile.load(options.load().weightsFile());
        JsonObject answer = new JsonObject();
        answer.addProperty("k_burst", network.candidates(situation, true));
        answer.addProperty("k_calm", network.candidates(situation, false));
        answer.addProperty("network", situation.informed() ? "informed" : "paper");
        spec.commandLine().getOut().println(answer);
    }

    private Situation situation() {
        Bounds.require("--index", index, 0, LARGEST_INDEX);
        Bounds.require("--nodes", nodes, 1, MOST_NODES);
        int usable = available == null ? nodes : available;
        Bounds.require("--available", usable, 1, nodes);
        if (load == null && slowed == null && starts == null) {
            return new Situation(index, nodes, usable, Double.NaN, Double.NaN, Double.NaN);
        }
        if (load == null || slowed == null) {
            throw new BadInputException("the network needs --load and --slowed together; give both"
                    + (starts == null ? ", or neither" : " with --starts"));
        }
        Bounds.require("--load", load, 0, 1);
        Bounds.require("--slowed", slowed, 0, 1);
        Bounds.require("--starts", starts == null ? 0 : starts, 0, 1e9);
        return new Situation(index, nodes, usable, load, slowed, starts == null ? Double.NaN : starts);
    }
}
