package io.virtdrift.backtest;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.client.QueryException;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Report;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Gaps;
import io.virtdrift.source.history.Span;
import io.virtdrift.source.history.VmHistory;
import io.virtdrift.state.WeightsFile;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The daemon's engine over one VM's history. It obeys the orders that operators gave at the time. */
final class HistoryRun {
    /** Hints play no part, but the engine gives them. */
    private static final AllocationNetwork NETWORK = WeightsFile.load(null);

    private static final AgentStatus NO_AGENT =
            new AgentStatus("", "", false, Moment.past(0), 0, 0, AgentStatus.State.SOUND, false, 0, false);

    private final VmHistory history;
    private final Engine engine;
    private final Moment end;
    private long acceptedEpochMillis;
    private long forgottenEpochMillis;
    private @Nullable Report latest;

    HistoryRun(VmHistory history, Span span, Policy policy, VmRule rule, Memory memory, Machine.Listener listener) {
        this.history = history;
        engine = new Engine(policy, new HintAdvisor(NETWORK, 1, 1), memory, listener);
        engine.follow(List.of(rule.forEveryVm()));
        end = Moment.past(span.end().toEpochMilli());
        acceptedEpochMillis = span.start().toEpochMilli();
        forgottenEpochMillis = acceptedEpochMillis;
    }

    /** The report of the next reading, which has the one VM; null at the end. */
    @Nullable
    Report next() throws QueryException {
        Readings readings = history.next();
        if (readings == null) {
            return null;
        }
        latest = engine.step(readings, NO_AGENT);
        obey(latest.vms().get(0).uuid(), readings.at());
        return latest;
    }

    /** Hands the model to the memory, and returns the episode that is under way at the end, as its agent knew it. */
    Optional<Episode> finish() {
        Report last = latest;
        if (last == null) {
            return Optional.empty();
        }
        obey(last.vms().get(0).uuid(), last.at());
        if (Gaps.isGap(end.secondsSince(last.at()), 0)) {
            engine.step(Readings.ofVms(end, List.of()), NO_AGENT);
            return Optional.empty();
        }
        engine.saveAll();
        VmHistory.Said said = history.said();
        return engine.ongoing(last.vms().get(0).uuid())
                .map(episode -> said.anomalousAt() + 1e3 * Gaps.LEAST_SECONDS >= episode.endEpochMillis()
                                && said.anomalousAt() >= episode.startEpochMillis()
                        ? episode.startedAt(said.anomalyStartedAt())
                        : episode);
    }

    private void obey(UUID vm, Moment now) {
        VmHistory.Said said = history.said();
        if (said.acceptedAt() > acceptedEpochMillis) {
            acceptedEpochMillis = said.acceptedAt();
            engine.accept(vm, now);
        }
        if (said.forgottenAt() > forgottenEpochMillis) {
            forgottenEpochMillis = said.forgottenAt();
            engine.forget(vm, now);
        }
    }
}
