package io.virtdrift.allocation.training;

import io.virtdrift.allocation.AllocationNetwork;
import io.virtdrift.allocation.simulation.Comparison;
import io.virtdrift.allocation.simulation.Outcome;
import io.virtdrift.allocation.simulation.Policy;
import io.virtdrift.allocation.simulation.Scenario;
import io.virtdrift.allocation.simulation.Workers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** New weights beside the baselines, on runs that they were not trained on, with noisy neighbours and without. */
public record Exam(Map<Policy, Outcome> noisy, Map<Policy, Outcome> quiet) {
    private static final List<Policy> BASELINES = List.of(Policy.STATIC_ARA, Policy.HALF, Policy.THREE_QUARTERS);
    private static final List<Policy> POLICIES = Stream.concat(
                    BASELINES.stream(), Stream.of(Policy.BP_PAPER, Policy.BP_TOP_K))
            .toList();

    /** The runs for each policy, half of them noisy. */
    public static final int RUNS = 2 * Curriculum.EXAM_WINDOWS * Scenario.RUNS_PER_WINDOW;

    /** How many pieces of work {@link #take} hands out. */
    public static final int PIECES = RUNS * POLICIES.size();

    public static Exam take(
            AllocationNetwork network, Curriculum curriculum, SplittableRandom random, Workers workers) {
        return new Exam(
                Comparison.of(curriculum.exam(Scenario.USUAL_NOISY_SHARE, random), POLICIES, network, workers),
                Comparison.of(curriculum.exam(0, random), POLICIES, network, workers));
    }

    /**
     * Why the weights must not be used; empty if they pass. The informed network must beat every baseline, and the
     * paper's, which learns little more than a constant, the method that it was published against.
     */
    public Optional<String> failure() {
        return Stream.concat(
                        BASELINES.stream().map(baseline -> failure(Policy.BP_TOP_K, baseline)),
                        Stream.of(failure(Policy.BP_PAPER, Policy.STATIC_ARA)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<String> failure(Policy candidate, Policy baseline) {
        String failure = candidate.label() + " does not beat " + baseline.label();
        if (!(mean(noisy, candidate) < mean(noisy, baseline))) {
            return Optional.of(failure + " with noisy neighbours");
        }
        return mean(quiet, candidate) < mean(quiet, baseline)
                ? Optional.empty()
                : Optional.of(failure + " with quiet VMs");
    }

    public static double mean(Map<Policy, Outcome> outcomes, Policy policy) {
        return Objects.requireNonNull(outcomes.get(policy)).mean();
    }
}
