package io.virtdrift.advice.simulation;

import io.virtdrift.advice.Candidates;
import io.virtdrift.advice.Situation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * Finds out which way K should move. A run follows the advice as it stands, and now and then it is forked in two. One
 * fork holds a slightly larger K for a while and the other a slightly smaller one; then both return to the advice. They
 * meet the same jobs and the same neighbours, so the difference in response time is the effect of K.
 */
public final class Experiments {
    private static final int HELD_INTERVALS = 10;

    /** A backlog goes on delaying jobs long after the choice that caused it. */
    private static final int FOLLOWED_INTERVALS = 30;

    private static final int INTERVALS_BETWEEN_FORKS = 20;
    private static final double LEAST_NUDGE_SHARE = 1 / 32.0;

    private final int nodes;
    private final Advice advice;
    private final Run run;
    private final RoundRobin dispatcher;

    /** K/N, before rounding. */
    public interface Advice {
        double share(Situation situation, boolean bursting);
    }

    private Experiments(Scenario scenario, Advice advice) {
        nodes = scenario.nodes();
        this.advice = advice;
        run = new Run(new World(scenario));
        dispatcher = new RoundRobin(nodes, Weighting.topK(report -> candidates(report, 0), Weighting::byVcpus));
    }

    public static List<Lesson> lessons(Scenario scenario, Advice advice) {
        return new Experiments(scenario, advice).playAndFork();
    }

    private List<Lesson> playAndFork() {
        // Half a node either way compares the two whole numbers that the advice lies between.
        double nudge = Math.max(0.5 / nodes, LEAST_NUDGE_SHARE);
        List<Lesson> lessons = new ArrayList<>();
        Total whole = new Total();
        double slope = 0;
        while (run.interval() < Window.BINS) {
            int sinceFork = run.interval() % INTERVALS_BETWEEN_FORKS;
            if (run.interval() >= Window.FIRST_SCORED_BIN && sinceFork < HELD_INTERVALS) {
                if (sinceFork == 0) {
                    slope = (costOfFork(nudge) - costOfFork(-nudge)) / (2 * nudge);
                }
                lessons.add(
                        new Lesson(run.governing().situation(), run.governing().bursting(), slope));
            }
            run.step(dispatcher, whole);
        }
        // Runs are compared by geometric mean, so a change counts in proportion to its own run's total.
        return lessons.stream()
                .filter(lesson -> lesson.costSlope() != 0)
                .map(lesson -> new Lesson(lesson.situation(), lesson.bursting(), lesson.costSlope() / whole.time))
                .toList();
    }

    private double costOfFork(double nudge) {
        Run fork = new Run(run);
        int heldUntil = run.interval() + HELD_INTERVALS;
        RoundRobin trial = dispatcher.continuedWith(Weighting.topK(
                report -> candidates(report, fork.interval() < heldUntil ? nudge : 0), Weighting::byVcpus));
        Total total = new Total();
        while (fork.interval() < Math.min(Window.BINS, heldUntil + FOLLOWED_INTERVALS)) {
            fork.step(trial, total);
        }
        return total.time;
    }

    private int candidates(LoadReport report, double nudge) {
        return Candidates.ofShare(advice.share(report.situation(), report.bursting()) + nudge, nodes);
    }

    private static final class Total implements DoubleConsumer {
        double time;

        @Override
        public void accept(double responseTime) {
            time += responseTime;
        }
    }
}
