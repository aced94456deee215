package io.virtdrift.advice.training;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.BpNetwork;
import io.virtdrift.advice.Situation;
import io.virtdrift.advice.fleet.Placement;
import io.virtdrift.advice.fleet.Shortlist;
import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.advice.simulation.fleet.PlacementRun;
import io.virtdrift.advice.simulation.fleet.StartSchedule;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Trains the allocation networks on placing VMs. A run is played twice, with K a little larger and a little smaller in
 * some of its minutes. The difference in shortfall is the slope that is propagated back through the network.
 */
public final class Trainer {
    public static final int DEFAULT_RUNS = 12_000;
    private static final int RUNS_PER_BATCH = 20;
    private static final int PAPER_HIDDEN = 3;
    private static final int INFORMED_HIDDEN = 8;
    private static final double FIRST_RATE = 0.06;

    /** Experiments only show the slope nearby, so the networks start from a sound constant. */
    private static final double FIRST_SHARE = 0.35;

    private static final int FIRST_PATTERNS = 5000;
    private static final double PUBLISHED_RATE = 0.5;

    /** The odds K/(N-K) are multiplied and divided by this. */
    private static final double NUDGE = 1.8;

    /** Most runs lack no CPU at all, and would teach nothing. So the hosts count as smaller than they are. */
    private static final double COUNTED_CPU_SHARE = 0.95;

    /** Runs count by their relative change, unless they lack less than this share of what they want. */
    private static final double NEGLIGIBLE_SHORTFALL = 3e-4;

    /** Starts a minute for each host. Each experiment is on the minutes on one side of it. */
    private static final double BUSY_STARTS = 0.08;

    private final Curriculum curriculum;
    private final SplittableRandom random;
    private final Parallelism workers;

    /**
     * @param allNodesRatio Nt/N. Hosts that are not available do not change the best K, and the network has to learn that
     */
    private record Exercise(
            Supplier<StartSchedule> schedule,
            boolean informed,
            boolean ofBusyMinutes,
            double allNodesRatio,
            Shortlist.Ranking ranking) {
        double[] inputs(Situation seen, boolean bursting) {
            Situation told = new Situation(
                    seen.index(),
                    (int) (seen.nodes() * allNodesRatio),
                    seen.available(),
                    seen.loadRatio(),
                    seen.slowedRatio(),
                    seen.startsPerMinute(),
                    seen.unequalOdds());
            return (informed ? told : told.uninformed()).inputs(bursting);
        }

        boolean covers(Situation seen, boolean bursting) {
            return ofBusyMinutes == (bursting || (informed && seen.startsPerMinute() > BUSY_STARTS * seen.available()));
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
        // The paper's inputs leave less to learn.
        int paperBatches = batches / 5;
        return new AllocationNetwork(
                trainer.train(Situation.PAPER_INPUTS, PAPER_HIDDEN, paperBatches),
                trainer.train(Situation.INFORMED_INPUTS, INFORMED_HIDDEN, batches - paperBatches),
                false);
    }

    private BpNetwork train(int inputs, int hidden, int batches) {
        BpNetwork network = BpNetwork.random(inputs, hidden, AllocationNetwork.OUTPUTS, random);
        for (int pattern = 0; pattern < FIRST_PATTERNS; pattern++) {
            network.learn(
                    random.doubles(inputs, -2, 2).toArray(), new double[] {FIRST_SHARE, FIRST_SHARE}, PUBLISHED_RATE);
        }
        Adam adam = new Adam(network);
        for (int batch = 0; batch < batches; batch++) {
            List<Exercise> exercises = Stream.generate(() -> exercise(inputs == Situation.INFORMED_INPUTS))
                    .limit(RUNS_PER_BATCH)
                    .toList();
            double[] sum = new double[network.size()];
            workers.map(exercises, exercise -> gradient(network, exercise)).forEach(gradient -> add(gradient, 1, sum));
            adam.descend(sum, FIRST_RATE * (batches - batch) / batches);
        }
        return network;
    }

    /** K is also for schedulers that know only the present load, so half of the runs rank by that, and all of the paper's. */
    private Exercise exercise(boolean informed) {
        return new Exercise(
                curriculum.lesson(random),
                informed,
                random.nextBoolean(),
                random.nextBoolean() ? 1 : StrictMath.pow(4, random.nextDouble()),
                informed && random.nextBoolean() ? Shortlist.Ranking.PEAKS : Shortlist.Ranking.PRESENT);
    }

    private static double[] gradient(BpNetwork network, Exercise exercise) {
        StartSchedule schedule = exercise.schedule().get();
        List<double[]> slopes = new ArrayList<>();
        double change =
                cost(network, exercise, schedule, NUDGE, slopes) - cost(network, exercise, schedule, 1 / NUDGE, slopes);
        double[] sum = new double[network.size()];
        slopes.forEach(slope -> add(slope, change / slopes.size(), sum));
        return sum;
    }

    /** {@code slopes} gets, for each nudged answer, how the logarithm of its odds rises with each weight. */
    private static double cost(
            BpNetwork network, Exercise exercise, StartSchedule schedule, double nudge, List<double[]> slopes) {
        Placement.Candidates candidates = (situation, bursting) -> {
            double[] inputs = exercise.inputs(situation, bursting);
            int output = AllocationNetwork.outputFor(bursting);
            double share = network.answer(inputs)[output];
            if (exercise.covers(situation, bursting)) {
                double[] perShare = new double[AllocationNetwork.OUTPUTS];
                perShare[output] = 1 / (share * (1 - share));
                slopes.add(network.gradient(inputs, perShare));
                share = nudge * share / (nudge * share + 1 - share);
            }
            return AllocationNetwork.ofShare(share, situation.available());
        };
        return StrictMath.log(NEGLIGIBLE_SHORTFALL
                + new PlacementRun(schedule, candidates, exercise.ranking())
                        .shortfall(COUNTED_CPU_SHARE)
                        .ratio());
    }

    private static void add(double[] terms, double factor, double[] sum) {
        for (int position = 0; position < sum.length; position++) {
            sum[position] += factor * terms[position];
        }
    }
}
