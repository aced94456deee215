package io.virtdrift.cli.command;

import io.virtdrift.advice.fleet.Drain;
import io.virtdrift.advice.fleet.Rebalancer;
import io.virtdrift.cli.fleet.Agent;
import io.virtdrift.cli.fleet.FleetOptions;
import io.virtdrift.cli.fleet.MoveAdvice;
import io.virtdrift.cli.fleet.MoveCommands;
import io.virtdrift.cli.fleet.SurveyedFleet;
import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.settings.Settings;
import io.virtdrift.settings.SettingsOptions;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.Text;
import io.virtdrift.support.UnavailableException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints which VMs to move where. It moves none. */
@Command(
        description = {
            "It replays each VM's last week from Prometheus, prints the command for each move, and runs none. With --drain, it exits with 1 if a VM must stay.",
            "",
            "  virtdrift rebalance",
            "  virtdrift rebalance --drain kvm7",
            ""
        })
public final class RebalanceCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--drain", paramLabel = "HOST", description = "Say how to empty this host with the least harm.")
    private @Nullable String drain;

    @Option(
            names = "--max-moves",
            paramLabel = "N",
            description = "The most moves to advise, except with --drain. Default: ${DEFAULT-VALUE}")
    private int mostMoves = Rebalancer.USUAL_MOST_MOVES;

    @Option(
            names = "--uri",
            paramLabel = "URI",
            description = "How virsh reaches a host, with HOST for its name. Default: ${DEFAULT-VALUE}")
    private String uri = "qemu+ssh://HOST/system";

    @Option(names = "--json", description = "Print JSON in place of text.")
    private boolean json;

    @Mixin
    private final FleetOptions fleetOptions = new FleetOptions();

    @Mixin
    private final SettingsOptions options = new SettingsOptions("prometheus.");

    @Override
    public Integer call() {
        Bounds.require("--max-moves", mostMoves, 1, 1000);
        if (!uri.contains(MoveCommands.HOST)) {
            throw new BadInputException("--uri lacks the word HOST; write one such as qemu+tls://HOST/system");
        }
        MoveAdvice advice;
        try {
            advice = advise(options.load());
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
        if (json) {
            spec.commandLine().getOut().println(Text.printable(Json.GSON.toJson(advice)));
        } else {
            advice.print(spec.commandLine().getOut());
        }
        return advice.staying().isEmpty() ? 0 : 1;
    }

    private MoveAdvice advise(Settings settings) throws QueryException {
        PrometheusClient client = FleetOptions.client(settings, "rebalance");
        List<Agent> all = withOwnNames(fleetOptions.survey(client).agents(this::warn));
        if (all.isEmpty()) {
            throw fleetOptions.noHosts(settings);
        }
        String emptied = drain == null ? null : hostCalled(drain, all);
        SurveyedFleet fleet;
        try (Progress progress = Progress.start("rebalance", spec.commandLine().getErr())) {
            fleet = SurveyedFleet.read(client, all, settings.rules(), Instant.now(), progress::set);
        }
        if (fleet.vms().isEmpty() && all.stream().anyMatch(agent -> agent.promisedBytes() > 0)) {
            throw new UnavailableException(
                    "the hosts run VMs, but Prometheus has no libvirt_domain_info_state for them; set libvirt.metrics = true, or scrape another exporter under the same host names");
        }
        if (emptied != null) {
            Drain plan = Drain.of(fleet.week(), emptied);
            return MoveAdvice.of(emptied, plan, fleet, new MoveCommands(uri, client, fleet, plan.moves()));
        }
        Rebalancer.Plan plan = Rebalancer.plan(
                fleet.week()
                        .without(all.stream()
                                .filter(Agent::drained)
                                .map(agent -> agent.host().name())
                                .toList()),
                mostMoves);
        return MoveAdvice.of(plan, fleet, new MoveCommands(uri, client, fleet, plan.moves()));
    }

    private List<Agent> withOwnNames(List<Agent> agents) {
        Map<String, Long> namesakes = agents.stream()
                .collect(Collectors.groupingBy(agent -> agent.host().name(), TreeMap::new, Collectors.counting()));
        namesakes.values().removeIf(count -> count == 1);
        namesakes.forEach((name, count) ->
                warn(count + " targets are called " + name + ", and are left out; choose another label with --label"));
        return agents.stream()
                .filter(agent -> !namesakes.containsKey(agent.host().name()))
                .toList();
    }

    private static String hostCalled(String name, List<Agent> agents) {
        List<String> found = agents.stream()
                .filter(agent -> Stream.of(agent.host().name(), agent.instance(), agent.hostName())
                        .anyMatch(name::equalsIgnoreCase))
                .map(agent -> agent.host().name())
                .toList();
        if (found.size() != 1) {
            throw new BadInputException(
                    (found.isEmpty() ? "no host with recent figures is" : found.size() + " hosts are") + " called "
                            + name + "; give --drain a name such as "
                            + (found.isEmpty() ? agents.get(0).host().name() : found.get(0)));
        }
        return found.get(0);
    }

    private void warn(String warning) {
        spec.commandLine().getErr().println("virtdrift: " + Text.printable(warning));
    }
}
