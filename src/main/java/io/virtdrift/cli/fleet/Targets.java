package io.virtdrift.cli.fleet;

import io.virtdrift.client.PrometheusClient;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Some hosts' scrape targets: their agents', and those of other exporters on them. */
final class Targets {
    private final List<Agent> agents;
    private final Map<String, Agent> byInstance;
    private final Map<String, List<Agent>> byMachine;

    Targets(List<Agent> agents) {
        this.agents = agents;
        byInstance = agents.stream().collect(Collectors.toMap(Agent::instance, agent -> agent));
        byMachine = agents.stream().collect(Collectors.groupingBy(agent -> Agent.machineOf(agent.instance())));
    }

    /** Few enough for one answer. Those of one machine stay together. */
    List<Targets> inBatchesOf(int machines) {
        List<List<Agent>> all = List.copyOf(new TreeMap<>(byMachine).values());
        return IntStream.iterate(0, first -> first < all.size(), first -> first + machines)
                .mapToObj(first -> new Targets(all.subList(first, Math.min(all.size(), first + machines)).stream()
                        .flatMap(List::stream)
                        .toList()))
                .toList();
    }

    List<Agent> agents() {
        return agents;
    }

    /** The label matcher for them. */
    String matcher() {
        String anyOf = PrometheusClient.anyOf(byMachine.keySet());
        return "instance=~\"(" + anyOf.substring(1, anyOf.length() - 1) + ")(:[0-9]+)?\"";
    }

    Optional<Agent> agentOf(String instance) {
        List<Agent> beside = byMachine.getOrDefault(Agent.machineOf(instance), List.of());
        return Optional.ofNullable(byInstance.get(instance))
                .or(() -> beside.stream().filter(agent -> beside.size() == 1).findFirst());
    }
}
