package io.virtdrift.backtest;

import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import io.virtdrift.sample.Gaps;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Does to one VM's conditions what Prometheus and Alertmanager would, and tells of each alert as it is first sent. */
final class AlertClock {
    /** A condition counts while half of the last two minutes had it, so a shorter lapse does not start the wait afresh. */
    private static final double LAPSE_SECONDS = 60;

    record Alert(VmAlert rule, Severity severity) {}

    private static final class State {
        double since;
        double lastSeen;
        boolean firing;
        boolean sent;
    }

    private final Map<Alert, State> active =
            new TreeMap<>(Comparator.comparing(Alert::rule).thenComparing(Alert::severity));
    private double latestEpochSeconds;

    void observe(List<Condition> conditions, double epochSeconds, Consumer<Alert> send) {
        if (Gaps.isGap(epochSeconds - latestEpochSeconds, 0)) {
            active.clear();
        }
        latestEpochSeconds = epochSeconds;
        for (Condition condition : conditions) {
            VmAlert.of(condition).ifPresent(rule -> see(new Alert(rule, condition.severity()), epochSeconds));
        }
        active.entrySet()
                .removeIf(alert -> epochSeconds - alert.getValue().lastSeen
                        > LAPSE_SECONDS
                                + (alert.getValue().firing
                                        ? alert.getKey().rule().keepSeconds()
                                        : 0));
        active.forEach((alert, state) -> {
            if (state.firing && !state.sent && !isHeldBack(alert)) {
                state.sent = true;
                send.accept(alert);
            }
        });
    }

    private void see(Alert alert, double epochSeconds) {
        State state = active.get(alert);
        if (state == null) {
            state = new State();
            state.since = epochSeconds;
            active.put(alert, state);
        }
        state.lastSeen = epochSeconds;
        state.firing |= epochSeconds - state.since >= alert.rule().forSeconds();
    }

    private boolean isHeldBack(Alert alert) {
        return active.entrySet().stream()
                .filter(other -> other.getValue().firing)
                .map(Map.Entry::getKey)
                .anyMatch(other -> other.rule().holdsBack(alert.rule())
                        || (other.severity() == Severity.CRITICAL && alert.severity() == Severity.WARNING));
    }
}
