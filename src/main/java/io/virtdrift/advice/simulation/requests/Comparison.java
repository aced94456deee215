package io.virtdrift.advice.simulation.requests;

import io.virtdrift.advice.simulation.Parallelism;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Plays several policies on the same jobs and neighbours. */
public final class Comparison {
    private record Play(DispatchPolicy policy, Scenario scenario) {}

    private Comparison() {}

    /** Each policy's geometric means over the scenarios. Each policy in each scenario is one piece of work. */
    public static Map<DispatchPolicy, Outcome> of(
            List<Scenario> scenarios, Collection<DispatchPolicy> policies, Parallelism workers) {

        List<Play> plays = policies.stream()
                .flatMap(policy -> scenarios.stream().map(scenario -> new Play(policy, scenario)))
                .toList();
        List<Outcome> runs = workers.map(plays, play -> Run.play(new World(play.scenario()), play.policy()));
        Map<DispatchPolicy, Outcome> outcomes = new EnumMap<>(DispatchPolicy.class);
        for (int first = 0; first < plays.size(); first += scenarios.size()) {
            outcomes.put(plays.get(first).policy(), Outcome.across(runs.subList(first, first + scenarios.size())));
        }
        return outcomes;
    }
}
