package io.virtdrift.allocation.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.allocation.AllocationNetwork;
import io.virtdrift.allocation.simulation.Experiments;
import io.virtdrift.allocation.simulation.Lesson;
import io.virtdrift.allocation.simulation.Outcome;
import io.virtdrift.allocation.simulation.Policy;
import io.virtdrift.allocation.simulation.Scenario;
import io.virtdrift.allocation.simulation.Workers;
import io.virtdrift.app.trace.ParallelWorkers;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class TrainerTest {
    @Test
    void theSameSeedGivesTheSameWeightsWithAnyNumberOfThreads() {
        AllocationNetwork serial = Trainer.train(Curriculum.synthetic(), 20, new SplittableRandom(5), Workers.SERIAL);
        AllocationNetwork parallel =
                Trainer.train(Curriculum.synthetic(), 20, new SplittableRandom(5), new ParallelWorkers(20, done -> {}));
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

    private static Map<Policy, Outcome> means(double informed) {
        return Map.of(
                Policy.STATIC_ARA, new Outcome(9, 90, 1),
                Policy.HALF, new Outcome(4, 40, 1),
                Policy.THREE_QUARTERS, new Outcome(2, 20, 1),
                Policy.BP_PAPER, new Outcome(2.1, 21, 1),
                Policy.BP_TOP_K, new Outcome(informed, 20, 1));
    }
}
