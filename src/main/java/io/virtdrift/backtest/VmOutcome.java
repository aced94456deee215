package io.virtdrift.backtest;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.detect.Scorer;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Report;
import io.virtdrift.report.Severity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Sample;
import io.virtdrift.source.history.PastVm;
import io.virtdrift.source.history.Span;
import io.virtdrift.source.history.VmHistory;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What one VM's past would have raised. It keeps only counts. */
final class VmOutcome implements Machine.Listener {
    private final VmDefinition vm;
    private final Map<AlertClock.Alert, Integer> sent = new HashMap<>();
    private final Map<LocalDate, Integer> byDay = new HashMap<>();
    private int episodes;
    private long firstEpochMillis = Long.MAX_VALUE;
    private long lastEpochMillis;

    private VmOutcome(VmDefinition vm) {
        this.vm = vm;
    }

    static VmOutcome of(PrometheusClient client, PastVm vm, VmRule rule, FleetBacktest.Options options)
            throws QueryException {
        VmOutcome outcome = new VmOutcome(vm.definition());
        Timeframe timeframe = options.timeframe();
        Span span = timeframe.inOutline();
        TimeframeListener told = new TimeframeListener(timeframe, outcome);
        HistoryRun run =
                new HistoryRun(new VmHistory(client, vm, span), span, options.policy(), rule, Memory.NONE, told);
        AlertClock alerts = new AlertClock();
        for (Report report = run.next(); report != null; report = run.next()) {
            long millis = report.at().epochMillis();
            alerts.observe(report.vms().get(0).conditions(), report.at().epochSeconds(), alert -> {
                if (timeframe.hasBegunAt(millis)) {
                    outcome.count(alert, LocalDate.ofInstant(Instant.ofEpochMilli(millis), options.zone()));
                }
            });
        }
        run.finish().ifPresent(told::episodeUnfinished);
        return outcome;
    }

    @Override
    public void scored(Sample sample, Scorer scorer) {
        lastEpochMillis = sample.at().epochMillis();
        firstEpochMillis = Math.min(firstEpochMillis, lastEpochMillis);
    }

    @Override
    public void episode(Episode episode) {
        episodes += episode.isOngoing() ? 0 : 1;
    }

    @Override
    public void episodeUnfinished(Episode episode) {
        episodes++;
    }

    private boolean ran() {
        return lastEpochMillis > 0;
    }

    long firstEpochMillis() {
        return firstEpochMillis;
    }

    long lastEpochMillis() {
        return lastEpochMillis;
    }

    Map<AlertClock.Alert, Integer> sent() {
        return sent;
    }

    Map<LocalDate, Integer> byDay() {
        return byDay;
    }

    FleetSummary.Vm row() {
        Map<String, Integer> alerts = new TreeMap<>();
        sent.forEach((alert, count) -> {
            if (alert.severity().needsALook()) {
                alerts.merge(alert.rule().alertName(), count, Integer::sum);
            }
        });
        return new FleetSummary.Vm(
                vm.name(),
                vm.displayName(),
                vm.uuid(),
                vm.nova().projectName(),
                ran() ? (lastEpochMillis - firstEpochMillis) / 86_400_000f : 0,
                episodes,
                count(Severity.CRITICAL) + count(Severity.WARNING),
                count(Severity.CRITICAL),
                count(Severity.NOTICE),
                alerts);
    }

    private void count(AlertClock.Alert alert, LocalDate day) {
        sent.merge(alert, 1, Integer::sum);
        byDay.merge(day, alert.severity().needsALook() ? 1 : 0, Integer::sum);
    }

    private int count(Severity severity) {
        return sent.entrySet().stream()
                .filter(alert -> alert.getKey().severity() == severity)
                .mapToInt(Map.Entry::getValue)
                .sum();
    }
}
