package io.virtdrift.advice.training;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.simulation.Comparison;
import io.virtdrift.advice.simulation.DispatchPolicy;
import io.virtdrift.advice.simulation.Outcome;
import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.advice.simulation.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** New weights beside the baselines, on runs that they were not trained on, with noisy neighbours and without. */
public record Exam(Map<DispatchPolicy, Outcome> noisy, Map<DispatchPolicy, Outcome> quiet) {
    private static final List<DispatchPolicy> BASELINES =
            List.of(DispatchPolicy.STATIC_ARA, DispatchPolicy.HALF, DispatchPolicy.THREE_QUARTERS);
    private static final List<DispatchPolicy> POLICIES = Stream.concat(
                    BASELINES.stream(), Stream.of(DispatchPolicy.BP_PAPER, DispatchPolicy.BP_TOP_K))
            .toList();

    /** The runs for each policy, half of them noisy. */
    public static final int RUNS = 2 * Curriculum.EXAM_WINDOWS * Scenario.RUNS_PER_WINDOW;

    /** How many pieces of work {@link #take} hands out. */
    public static final int PIECES = RUNS * POLICIES.size();

    public static Exam take(
            AllocationNetwork network, Curriculum curriculum, SplittableRandom random, Parallelism workers) {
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
                        BASELINES.stream().map(baseline -> failure(DispatchPolicy.BP_TOP_K, baseline)),
                        Stream.of(failure(DispatchPolicy.BP_PAPER, DispatchPolicy.STATIC_ARA)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<String> failure(DispatchPolicy candidate, DispatchPolicy baseline) {
        String failure = candidate.label() + " does not beat " + baseline.label();
        if (!(mean(noisy, candidate) < mean(noisy, baseline))) {
            return Optional.of(failure + " with noisy neighbours");
        }
        return mean(quiet, candidate) < mean(quiet, baseline)
                ? Optional.empty()
                : Optional.of(failure + " with quiet VMs");
    }

    public static double mean(Map<DispatchPolicy, Outcome> outcomes, DispatchPolicy policy) {
        return Objects.requireNonNull(outcomes.get(policy)).mean();
    }
}
