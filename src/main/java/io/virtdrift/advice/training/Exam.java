package io.virtdrift.advice.training;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.advice.simulation.fleet.PlacementPolicy;
import io.virtdrift.advice.simulation.fleet.Shortfall;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** New weights beside the baselines, on runs that they were not trained on. */
public record Exam(Map<PlacementPolicy, Shortfall> results) {
    /** Each is one piece of work. */
    public static final int RUNS = Curriculum.EXAM_RUNS;

    private static final List<PlacementPolicy> BASELINES =
            List.of(PlacementPolicy.STATIC_ARA, PlacementPolicy.THREE_QUARTERS, PlacementPolicy.BEST_FIXED);

    public static Exam take(
            AllocationNetwork network, Curriculum curriculum, SplittableRandom random, Parallelism workers) {
        List<PlacementPolicy> policies = Stream.concat(
                        BASELINES.stream(), Stream.of(PlacementPolicy.BP_PAPER, PlacementPolicy.BP_TOP_K))
                .toList();
        return new Exam(PlacementPolicy.compare(policies, curriculum.exam(random), network, workers));
    }

    /** Why the weights must not be used; empty if they pass. */
    public Optional<String> failure() {
        return BASELINES.stream()
                .filter(baseline -> ratio(PlacementPolicy.BP_TOP_K) > ratio(baseline))
                .map(baseline -> PlacementPolicy.BP_TOP_K.label() + " does not beat " + baseline.label())
                .findFirst();
    }

    private double ratio(PlacementPolicy policy) {
        return Objects.requireNonNull(results.get(policy)).ratio();
    }
}
