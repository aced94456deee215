package io.virtdrift.backtest;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.engine.Learner;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.report.Episode;
import io.virtdrift.source.history.PastVm;
import io.virtdrift.source.history.Span;
import io.virtdrift.source.history.VmHistory;
import java.time.Instant;
import java.util.UUID;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one VM's model from its past. */
final class HistoryLesson implements Memory {
    /** Restarts and migrations leave a little of any past unwatched. */
    private static final double WHOLE_RATIO = 0.9;

    private final Learner.Request request;
    private boolean finishing;
    private @Nullable DetectorState learned;

    private HistoryLesson(Learner.Request request) {
        this.request = request;
    }

    /** {@code goOn} hears how much is done, and says whether the model is still wanted. */
    static Learner.Progress learn(
            PrometheusClient client, HistoryLearner.Options options, Learner.Request request, DoublePredicate goOn)
            throws QueryException {
        Instant start = Instant.ofEpochMilli(Math.max(
                request.notBefore(), request.arrivedAt() - options.history().toMillis()));
        Instant arrival = Instant.ofEpochMilli(request.arrivedAt());
        Instant end = Instant.ofEpochMilli(request.until());
        double scrapes =
                start.isBefore(arrival) ? PastVm.scrapesOf(client, request.vm().uuid(), start, arrival) : 0;
        Span span = Span.closingIn(start, end, end, options.sampleInterval());
        PastVm vm = scrapes > request.knownScrapes()
                ? PastVm.of(client, request.vm(), span).orElse(null)
                : null;
        if (vm == null) {
            return new Learner.Empty(Math.max(scrapes, request.knownScrapes()));
        }

        HistoryLesson lesson = new HistoryLesson(request);
        VmHistory history = new VmHistory(client, vm, span);
        HistoryRun run = new HistoryRun(history, span, options.policy(), request.rule(), lesson, Machine.Listener.NONE);
        while (goOn.test(history.doneRatio()) && run.next() != null) {
            // Each reading is learned as it is read.
        }
        lesson.finishing = true;
        Episode ongoing = run.finish().orElse(null);
        if (lesson.learned == null) {
            return new Learner.Empty(scrapes);
        }
        long fromMillis = Math.max(start.toEpochMilli(), history.said().forgottenAt());
        double baseSeconds = request.base() == null || fromMillis > start.toEpochMilli()
                ? 0
                : Detector.watchedSecondsOf(request.base());
        double seconds = Detector.watchedSecondsOf(lesson.learned) - baseSeconds;
        return new Learner.Learned(
                lesson.learned,
                ongoing,
                seconds,
                scrapes,
                seconds >= WHOLE_RATIO * (request.until() - fromMillis) / 1e3);
    }

    @Override
    public Recall recall(UUID machine) {
        return new Recall(false, machine.equals(request.vm().uuid()) ? request.base() : null);
    }

    @Override
    public void keep(UUID machine, Supplier<DetectorState> state) {
        if (finishing && machine.equals(request.vm().uuid())) {
            learned = state.get();
        }
    }
}
