package io.virtdrift.allocation.simulation;

import io.virtdrift.allocation.AllocationNetwork;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Plays several policies on the same jobs and neighbours. */
public final class Comparison {
    private record Play(Policy policy, Scenario scenario) {}

    private Comparison() {}

    /** Each policy's geometric means over the scenarios. Each policy in each scenario is one piece of work. */
    public static Map<Policy, Outcome> of(
            List<Scenario> scenarios, Collection<Policy> policies, AllocationNetwork network, Workers workers) {
        List<Play> plays = policies.stream()
                .flatMap(policy -> scenarios.stream().map(scenario -> new Play(policy, scenario)))
                .toList();
        List<Outcome> runs = workers.map(plays, play -> Run.play(new World(play.scenario()), play.policy(), network));
        Map<Policy, Outcome> outcomes = new EnumMap<>(Policy.class);
        for (int first = 0; first < plays.size(); first += scenarios.size()) {
            outcomes.put(plays.get(first).policy(), Outcome.across(runs.subList(first, first + scenarios.size())));
        }
        return outcomes;
    }
}
