package io.virtdrift.advice.training;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.BpNetwork;
import io.virtdrift.advice.Situation;
import io.virtdrift.advice.simulation.Experiments;
import io.virtdrift.advice.simulation.Lesson;
import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.advice.simulation.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Trains the allocation networks. Each round plays a batch of runs under the network as it stands, measures by
 * experiment how response time changes with K, and propagates that slope back through the network.
 */
public final class Trainer {
    public static final int DEFAULT_RUNS = 8000;

    private static final int RUNS_PER_BATCH = 20;
    private static final int PAPER_HIDDEN = 3;
    private static final int INFORMED_HIDDEN = 8;
    private static final double FIRST_RATE = 0.15;

    /** Experiments only show the slope nearby, so the networks start from a sound constant. */
    private static final double FIRST_SHARE = 0.75;

    private static final int FIRST_PATTERNS = 5000;
    private static final double PUBLISHED_RATE = 0.5;

    private final Curriculum curriculum;
    private final SplittableRandom random;
    private final Parallelism workers;

    /**
     * A run, and what a real fleet would add to its reports: hosts that are not available, and arrivals that are
     * counted in packets, many to a job. Neither changes the best K, and the network has to learn that.
     */
    private record Exercise(Scenario scenario, int allNodes, double countsPerJob, boolean informed) {
        double[] inputs(Situation seen) {
            Situation told = new Situation(
                    seen.index() * countsPerJob, allNodes, seen.available(), seen.loadRatio(), seen.slowedRatio());
            return (informed ? told : told.uninformed()).inputs();
        }
    }

    private Trainer(Curriculum curriculum, SplittableRandom random, Parallelism workers) {
        this.curriculum = curriculum;
        this.random = random;
        this.workers = workers;
    }

    /** The same arguments give the same weights, on any machine and with any workers. Each run is one piece of work. */
    public static AllocationNetwork train(
            Curriculum curriculum, int runs, SplittableRandom random, Parallelism workers) {
        Trainer trainer = new Trainer(curriculum, random, workers);
        int batches = runs / RUNS_PER_BATCH;
        // The paper's inputs leave little to learn.
        int paperBatches = batches / 6;
        return new AllocationNetwork(
                trainer.train(Situation.PAPER_INPUTS, PAPER_HIDDEN, paperBatches),
                trainer.train(Situation.INFORMED_INPUTS, INFORMED_HIDDEN, batches - paperBatches));
    }

    private BpNetwork train(int inputs, int hidden, int batches) {
        BpNetwork network = BpNetwork.random(inputs, hidden, AllocationNetwork.OUTPUTS, random);
        for (int pattern = 0; pattern < FIRST_PATTERNS; pattern++) {
            double[] anywhere = new double[inputs];
            Arrays.setAll(anywhere, input -> SyntheticTraces.between(random, -2, 2));
            network.learn(anywhere, new double[] {FIRST_SHARE, FIRST_SHARE}, PUBLISHED_RATE);
        }
        Adam adam = new Adam(network);
        for (int batch = 0; batch < batches; batch++) {
            List<Exercise> exercises = Stream.generate(() -> exercise(inputs == Situation.INFORMED_INPUTS))
                    .limit(RUNS_PER_BATCH)
                    .toList();
            double[] sum = new double[network.size()];
            workers.map(exercises, exercise -> gradient(network, exercise)).forEach(gradient -> add(gradient, sum));
            adam.descend(sum, FIRST_RATE * (batches - batch) / batches);
        }
        return network;
    }

    private Exercise exercise(boolean informed) {
        Scenario scenario = curriculum.lesson(random);
        boolean plain = random.nextBoolean();
        return new Exercise(
                scenario,
                plain ? scenario.nodes() : (int) (scenario.nodes() * StrictMath.pow(4, random.nextDouble())),
                plain ? 1 : StrictMath.pow(1000, random.nextDouble()),
                informed);
    }

    private static double[] gradient(BpNetwork network, Exercise exercise) {
        double[] sum = new double[network.size()];
        Experiments.Advice advice = (situation, bursting) ->
                network.answer(exercise.inputs(situation))[AllocationNetwork.outputFor(bursting)];
        for (Lesson lesson : Experiments.lessons(exercise.scenario(), advice)) {
            double[] costSlopes = new double[AllocationNetwork.OUTPUTS];
            costSlopes[AllocationNetwork.outputFor(lesson.bursting())] = lesson.costSlope();
            add(network.gradient(exercise.inputs(lesson.situation()), costSlopes), sum);
        }
        return sum;
    }

    private static void add(double[] terms, double[] sum) {
        Arrays.setAll(sum, position -> sum[position] + terms[position]);
    }
}
