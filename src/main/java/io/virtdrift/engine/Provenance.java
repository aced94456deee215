package io.virtdrift.engine;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Gaps;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when a VM's model lacks some of its past, has that learned, and knows where the model came from. */
final class Provenance {
    private static final String HISTORY_SECONDS = "history.seconds";
    private static final String SETTLED = "history.settled";

    /** A model that has watched this long has matured, and is not replaced by one from Prometheus. */
    private static final double MATURE_SECONDS = 2 * 86_400;

    /** A past that is learned from its beginning replaces the model only if it covers about as much as that had seen. */
    private static final double LEAST_COVERED_RATIO = 0.8;

    private final @Nullable Learner learner;
    private final boolean seenToArrive;
    private @Nullable CatchUp catchUp;
    private double historySeconds;
    private boolean settled;
    private double savedEpochSeconds = Double.NaN;
    private double watchedBeforeSeconds;
    private boolean begun;

    /** Without a learner nothing is ever asked for. */
    Provenance(@Nullable Learner learner, boolean seenToArrive) {
        this.learner = learner;
        this.seenToArrive = seenToArrive;
    }

    void resumeFrom(DetectorState saved) {
        historySeconds = saved.number(HISTORY_SECONDS, 0);
        settled = saved.number(SETTLED, 0) == 1;
        savedEpochSeconds = Detector.lastEpochSecondsOf(saved);
    }

    Map<String, Double> fields() {
        return Map.of(HISTORY_SECONDS, historySeconds, SETTLED, settled ? 1.0 : 0.0);
    }

    /**
     * Called while the VM runs freely, before its sample. {@code model} is asked for only if it is to be gone on from.
     *
     * @param moved whether it has just migrated in, having been here before
     */
    void consider(boolean moved, double watchedSeconds, Supplier<DetectorState> model, Moment now) {
        if (learner == null || (begun && !moved)) {
            return;
        }
        boolean missedSome = moved || now.epochSeconds() - savedEpochSeconds > Gaps.LEAST_SECONDS;
        boolean lacksAll = catchUp != null || (!settled && watchedSeconds < MATURE_SECONDS);
        begun = true;
        if (lacksAll || missedSome) {
            cancel();
            watchedBeforeSeconds = watchedSeconds;
            catchUp = new CatchUp(learner, lacksAll ? null : model.get(), seenToArrive || moved, now);
        }
    }

    /** Keeps what the model that stands in has just been given, if the past is awaited. */
    void keep(Moment at, Consumer<Machine> event) {
        if (catchUp != null) {
            catchUp.keep(at, event);
        }
    }

    /** {@code adopt} is given a model that knows more than the present one, and what brings it up to date. */
    void poll(
            VmDefinition vm,
            VmRule rule,
            Marks marks,
            Moment now,
            BiConsumer<Learner.Learned, Consumer<Machine>> adopt) {
        CatchUp waiting = catchUp;
        if (waiting == null) {
            return;
        }
        Learner.Learned learned = waiting.poll(vm, rule, marks, now);
        DetectorState base = waiting.base();
        if (learned != null && (base != null || learned.seconds() > LEAST_COVERED_RATIO * watchedBeforeSeconds)) {
            historySeconds = learned.seconds() + (base == null ? 0 : base.number(HISTORY_SECONDS, 0));
            adopt.accept(learned, waiting::playTo);
        }
        if (waiting.isOver()) {
            catchUp = null;
            settled = true;
        }
    }

    /** An operator has had the model started afresh, so its past is not wanted. */
    void forget() {
        cancel();
        historySeconds = 0;
        settled = true;
        begun = true;
    }

    void cancel() {
        if (catchUp != null) {
            catchUp.cancel();
        }
        catchUp = null;
    }

    Origin origin(double watchedSeconds) {
        return catchUp == null
                ? new Origin(watchedSeconds, historySeconds, Origin.Stage.IDLE, 0, "")
                : catchUp.origin(watchedSeconds, historySeconds);
    }
}
