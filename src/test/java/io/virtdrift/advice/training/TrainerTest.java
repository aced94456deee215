package io.virtdrift.advice.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.simulation.DispatchPolicy;
import io.virtdrift.advice.simulation.Experiments;
import io.virtdrift.advice.simulation.Lesson;
import io.virtdrift.advice.simulation.Outcome;
import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.advice.simulation.Scenario;
import io.virtdrift.cli.trace.ThreadedParallelism;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class TrainerTest {
    @Test
    void theSameSeedGivesTheSameWeightsWithAnyNumberOfThreads() {
        AllocationNetwork serial =
                Trainer.train(Curriculum.synthetic(), 20, new SplittableRandom(5), Parallelism.SERIAL);
        AllocationNetwork parallel = Trainer.train(
                Curriculum.synthetic(), 20, new SplittableRandom(5), new ThreadedParallelism(20, done -> {}));
        assertThat(parallel).usingRecursiveComparison().isEqualTo(serial);
    }

    @Test
    void experimentsPointAwayFromHerdingAndFromSlowedNodes() {
        assertThat(meanSlope(0.25, 0)).isNegative();
        assertThat(meanSlope(0.95, 0.25)).isPositive();
    }

    @Test
    void weightsPassOnlyIfTheyBeatEveryBaselineBothNoisyAndQuiet() {
        assertThat(new Exam(means(1.9), means(1.9)).failure()).isEmpty();
        assertThat(new Exam(means(2), means(1.9)).failure())
                .contains("bp-top-k does not beat three-quarters with noisy neighbours");
        assertThat(new Exam(means(1.9), means(Double.NaN)).failure())
                .contains("bp-top-k does not beat static-ara with quiet VMs");
    }

    private static double meanSlope(double share, double noisyShare) {
        return Scenario.grid(List.of(SyntheticTraces.window(new SplittableRandom(1))), 16, noisyShare, 1).stream()
                .flatMap(scenario -> Experiments.lessons(scenario, (situation, bursting) -> share).stream())
                .mapToDouble(Lesson::costSlope)
                .average()
                .orElseThrow();
    }

    private static Map<DispatchPolicy, Outcome> means(double informed) {
        return Map.of(
                DispatchPolicy.STATIC_ARA, new Outcome(9, 90, 1),
                DispatchPolicy.HALF, new Outcome(4, 40, 1),
                DispatchPolicy.THREE_QUARTERS, new Outcome(2, 20, 1),
                DispatchPolicy.BP_PAPER, new Outcome(2.1, 21, 1),
                DispatchPolicy.BP_TOP_K, new Outcome(informed, 20, 1));
    }
}
