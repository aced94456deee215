package io.virtdrift.advice.training;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.BpNetwork;
import io.virtdrift.advice.Situation;
import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.advice.simulation.fleet.SyntheticTenants;
import io.virtdrift.cli.trace.ThreadedParallelism;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class TrainerTest {
    private static final Curriculum CURRICULUM = new Curriculum(SyntheticTenants.make(new SplittableRandom(3)), null);

    @Test
    void theSameSeedGivesTheSameWeightsOnAnyNumberOfThreads() {
        AllocationNetwork serial = Trainer.train(CURRICULUM, 40, new SplittableRandom(5), Parallelism.SERIAL);

        assertThat(Trainer.train(CURRICULUM, 40, new SplittableRandom(5), new ThreadedParallelism(40, done -> {})))
                .usingRecursiveComparison()
                .isEqualTo(serial);
        assertThat(Trainer.train(CURRICULUM, 40, new SplittableRandom(6), Parallelism.SERIAL))
                .usingRecursiveComparison()
                .isNotEqualTo(serial);
    }

    @Test
    void weightsThatAlwaysTakeTheBestHostFailTheExam() {
        double[][] never = {{0, 50}, {0, 50}};
        AllocationNetwork herding = new AllocationNetwork(
                new BpNetwork(new double[1][Situation.PAPER_INPUTS + 1], never),
                new BpNetwork(new double[1][Situation.INFORMED_INPUTS + 1], never),
                false);

        assertThat(Exam.take(herding, CURRICULUM, new SplittableRandom(1), new ThreadedParallelism(1, done -> {}))
                        .failure())
                .contains("bp-top-k does not beat static-ara");
    }
}
