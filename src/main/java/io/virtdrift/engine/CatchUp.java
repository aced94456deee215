package io.virtdrift.engine;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.rule.VmRule;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One VM's wait for its past. It asks until it has all that there is, and keeps what the VM does meanwhile, to play after it. */
final class CatchUp {
    /** Two hours at the default interval. Earlier ones are left to Prometheus, which scrapes this host too. */
    private static final int MOST_KEPT = 480;

    private static final double FIRST_PAUSE_SECONDS = 30;
    private static final double LONGEST_PAUSE_AFTER_FAILURE_SECONDS = 300;

    /** With pauses that double, the last comes after two hours. A VM that is simply young has no more past however long we wait. */
    private static final int MOST_ANSWERS = 9;

    private record Kept(long epochMillis, Consumer<Machine> event) {}

    private final Learner learner;
    private final @Nullable DetectorState base;
    private final long arrivedEpochMillis;
    private final boolean urgent;
    private final Deque<Kept> kept = new ArrayDeque<>();
    private Learner.@Nullable Attempt attempt;
    private Moment dueAt;
    private long keptFromEpochMillis;
    private double knownScrapes;
    private int answers;
    private int failures;
    private String problem = "";

    /** {@code base} is the model that lacks only a stretch; without one, the whole past is learned. */
    CatchUp(Learner learner, @Nullable DetectorState base, boolean urgent, Moment now) {
        this.learner = learner;
        this.base = base;
        this.urgent = urgent;
        arrivedEpochMillis = now.epochMillis();
        keptFromEpochMillis = arrivedEpochMillis;
        dueAt = now;
    }

    /** Keeps a sample, a restart or an order that has just been given to the model which stands in. */
    void keep(Moment at, Consumer<Machine> event) {
        kept.add(new Kept(at.epochMillis(), event));
        if (kept.size() > MOST_KEPT) {
            keptFromEpochMillis = kept.remove().epochMillis();
        }
    }

    void playTo(Machine learned) {
        kept.forEach(one -> one.event().accept(learned));
    }

    /** Called each tick. Returns a model once for each attempt that has made one. */
    Learner.@Nullable Learned poll(VmDefinition vm, VmRule rule, Marks marks, Moment now) {
        if (attempt == null) {
            if (now.secondsSince(dueAt) >= 0) {
                long notBefore = Math.max(
                        marks.forgottenEpochMillis(),
                        base == null ? 0 : Math.round(1e3 * Detector.lastEpochSecondsOf(base)));
                attempt = learner.submit(new Learner.Request(
                        vm,
                        rule,
                        base,
                        notBefore,
                        arrivedEpochMillis,
                        keptFromEpochMillis,
                        knownScrapes,
                        urgent && answers + failures == 0));
            }
            return null;
        }
        Learner.Progress progress = attempt.progress();
        if (progress instanceof Learner.Failed failed) {
            retry(
                    failed.problem(),
                    failed.ownFault()
                            ? Math.min(LONGEST_PAUSE_AFTER_FAILURE_SECONDS, Math.scalb(FIRST_PAUSE_SECONDS, failures++))
                            : 0,
                    now);
        } else if (progress instanceof Learner.Empty empty) {
            answered(empty.scrapes(), now);
        } else if (progress instanceof Learner.Learned learned) {
            answered(learned.scrapes(), now);
            answers = learned.whole() ? MOST_ANSWERS : answers;
            return learned;
        }
        return null;
    }

    boolean isOver() {
        return answers >= MOST_ANSWERS;
    }

    void cancel() {
        Optional.ofNullable(attempt).ifPresent(Learner.Attempt::cancel);
    }

    @Nullable
    DetectorState base() {
        return base;
    }

    Origin origin(double watchedSeconds, double historySeconds) {
        if (attempt != null && attempt.progress() instanceof Learner.Learning learning) {
            return new Origin(watchedSeconds, historySeconds, Origin.Stage.LEARNING, learning.doneRatio(), "");
        }
        return new Origin(
                watchedSeconds,
                historySeconds,
                problem.isEmpty() ? Origin.Stage.WAITING : Origin.Stage.RETRYING,
                0,
                problem);
    }

    private void answered(double scrapes, Moment now) {
        knownScrapes = scrapes;
        retry(
                scrapes > 0 ? "Prometheus has only a part of it" : "Prometheus has none of it",
                Math.scalb(FIRST_PAUSE_SECONDS, answers++),
                now);
    }

    private void retry(String why, double pauseSeconds, Moment now) {
        attempt = null;
        problem = why;
        dueAt = now.plusSeconds(pauseSeconds);
    }
}
