package io.virtdrift.cli.command;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.fleet.FleetHost;
import io.virtdrift.advice.fleet.MemoryPages;
import io.virtdrift.advice.fleet.Placement;
import io.virtdrift.advice.fleet.Shortlist;
import io.virtdrift.advice.fleet.VmSize;
import io.virtdrift.cli.fleet.Agent;
import io.virtdrift.cli.fleet.FleetOptions;
import io.virtdrift.cli.fleet.FleetSurvey;
import io.virtdrift.cli.fleet.PlacementText;
import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.cli.terminal.Size;
import io.virtdrift.client.QueryException;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the host for the next VM: one of the K best that it fits on, at random. */
@Command(
        description =
                "Example: host=$(virtdrift pick --vcpus 4 --memory 8GiB) && virsh -c \"qemu+ssh://$host/system\" create web.xml")
public final class PickCommand implements Runnable {
    private static final int MOST_VMS = 10_000;

    @Spec
    private CommandSpec spec;

    @Option(names = "--vcpus", paramLabel = "N", description = "The VM's vCPUs. Default: 1")
    private int vcpus = 1;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "The VM's memory, such as 8GiB. Without it, any host will do.")
    private @Nullable String memory;

    @Option(
            names = "--page-size",
            paramLabel = "SIZE",
            description = "The VM needs huge pages of this size, such as 2MiB or 1GiB.")
    private @Nullable String pageSize;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Print a host for each of so many VMs, counting the ones before. Default: 1")
    private int count = 1;

    @Option(names = "--explain", description = "Also show K and the candidates' odds for the first VM, on stderr.")
    private boolean explain;

    @Option(names = "--seed", paramLabel = "N", description = "Makes the draw repeatable.")
    private @Nullable Long seed;

    @Mixin
    private final FleetOptions fleetOptions = new FleetOptions();

    @Mixin
    private final SettingsOptions options =
            new SettingsOptions("prometheus.", "hints.").alsoUsing("fleet.arrivals-query");

    @Override
    public void run() {
        VmSize size = size();
        Bounds.require("--count", count, 1, MOST_VMS);
        Settings settings = options.load();
        FleetSurvey survey = fleetOptions.survey(FleetOptions.client(settings, "pick"));
        AllocationNetwork network = WeightsFile.load(settings.weightsFile());
        if (network.forRequests()) {
            warn(WeightsFile.OUTDATED + "; " + WeightsFile.RETRAIN);
        }
        List<Agent> agents;
        try {
            agents = survey.agents(this::warn);
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
        if (agents.isEmpty()) {
            throw fleetOptions.noHosts(settings);
        }
        BurstState starts = BurstState.NONE;
        List<FleetHost> fleet = agents.stream().map(Agent::host).toList();
        try {
            starts = survey.starts(settings.fleet().arrivalsQuery(), Instant.now());
            fleet = survey.withPastPeaks(agents, Instant.now());
        } catch (QueryException failure) {
            warn("the hosts are ranked by this minute alone, because " + failure.getMessage());
        }
        choose(new ArrayList<>(fleet), size, starts, network)
                .forEach(spec.commandLine().getOut()::println);
    }

    private VmSize size() {
        Bounds.require("--vcpus", vcpus, 1, 4096);
        if (memory == null && pageSize != null) {
            throw new BadInputException("--page-size needs --memory; give both");
        }
        return new VmSize(
                vcpus,
                new MemoryPages(Map.of(
                        pageSize == null
                                ? MemoryPages.ORDINARY
                                : HostMemory.pageLabel(Size.bytes("--page-size", pageSize)),
                        memory == null ? 0 : Size.bytes("--memory", memory))));
    }

    /** All or none, so that a script never starts a part of a batch. */
    private List<String> choose(List<FleetHost> fleet, VmSize size, BurstState starts, AllocationNetwork network) {
        SplittableRandom random = seed == null ? new SplittableRandom() : new SplittableRandom(seed);
        List<String> chosen = new ArrayList<>();
        while (chosen.size() < count) {
            Placement placement = Placement.of(
                            fleet, size, starts, network::candidates, Shortlist.Ranking.PEAKS, random)
                    .orElseThrow(
                            () -> new UnavailableException(PlacementText.refusal(fleet, size, chosen.size(), count)));
            if (explain && chosen.isEmpty()) {
                PlacementText.explain(placement, fleet, size, spec.commandLine().getErr());
            }
            FleetHost host = placement.shortlist().draw(random);
            chosen.add(host.name());
            fleet.set(fleet.indexOf(host), host.with(size));
        }
        return chosen;
    }

    private void warn(String warning) {
        spec.commandLine().getErr().println("virtdrift: " + Text.printable(warning));
    }
}
