package io.virtdrift.allocation.simulation;

import io.virtdrift.allocation.AllocationNetwork;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Plays several policies on the same worlds. */
public final class Comparison {
    private Comparison() {}

    /** Each policy's geometric means over the scenarios. */
    public static Map<Policy, Outcome> of(
            List<Scenario> scenarios, Collection<Policy> policies, AllocationNetwork network, Workers workers) {
        List<Map<Policy, Outcome>> runs = workers.map("Comparing policies", scenarios, scenario -> {
            World world = new World(scenario);
            return byPolicy(policies, policy -> Run.play(world, policy, network));
        });
        return byPolicy(
                policies,
                policy -> Outcome.across(runs.stream()
                        .map(run -> Objects.requireNonNull(run.get(policy)))
                        .toList()));
    }

    private static Map<Policy, Outcome> byPolicy(Collection<Policy> policies, Function<Policy, Outcome> outcome) {
        Map<Policy, Outcome> outcomes = new EnumMap<>(Policy.class);
        policies.forEach(policy -> outcomes.put(policy, outcome.apply(policy)));
        return outcomes;
    }
}
