package io.virtdrift.backtest;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.VmRule;
import io.virtdrift.source.history.PastVm;
import io.virtdrift.source.history.Span;
import io.virtdrift.source.history.VmHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the engine makes of one moment of a VM's past.
 *
 * @param then its report of that moment; null if there is no reading near it
 * @param instance the scrape target that had it then, or last before
 * @param episodes those within an hour of it, oldest first
 * @param changes those within an hour of it, oldest first
 */
public record Hindsight(
        VmDefinition vm, @Nullable VmReport then, String instance, List<Episode> episodes, List<Change> changes) {
    private static final Duration NEAR = Duration.ofHours(1);

    /** Prometheus's own limit for how long a sample speaks for the present. */
    private static final long READING_LASTS_MILLIS = 300_000;

    /** Such as "migrated from kvm1 to kvm2". */
    public record Change(long epochMillis, String what) {}

    /** {@code timeframe} begins and ends at that moment. Empty if Prometheus knows no such VM. */
    public static Optional<Hindsight> of(
            PrometheusClient client, String name, Timeframe timeframe, Policy policy, List<VmRule> rules, Instant now)
            throws QueryException {
        long atMillis = timeframe.since().toEpochMilli();
        Timeframe near = new Timeframe(
                timeframe.since().minus(NEAR),
                Collections.min(List.of(now, timeframe.since().plus(NEAR))),
                timeframe.leadIn(),
                timeframe.sampleInterval());
        Span span = Span.closingIn(
                near.since().minus(near.leadIn()), timeframe.since(), near.until(), near.sampleInterval());
        // The name means the VM that had it then, which is followed to wherever it lived before.
        PastVm vm = PastVm.of(
                        client,
                        PastVm.called(client, name, null, true, near.itself()).definition(),
                        span)
                .orElse(null);
        vm = vm == null ? PastVm.called(client, name, null, false, span) : vm;
        Map<UUID, Episode> episodes = new LinkedHashMap<>();
        VmHistory history = new VmHistory(client, vm, span);
        HistoryRun run = new HistoryRun(
                history,
                span,
                policy,
                VmRule.of(vm.definition(), rules),
                Memory.NONE,
                new TimeframeListener(near, new Machine.Listener() {
                    @Override
                    public void episode(Episode episode) {
                        episodes.put(episode.id(), episode);
                    }
                }));
        List<Change> changes = new ArrayList<>();
        VmReport then = null;
        VmReport before = null;
        String instanceBefore = "";
        String instance = "";
        for (Report report = run.next(); report != null; report = run.next()) {
            long millis = report.at().epochMillis();
            VmReport latest = report.vms().get(0);
            if (before != null && near.hasBegunAt(millis)) {
                change(before, instanceBefore, latest, history.instance())
                        .ifPresent(what -> changes.add(new Change(millis, what)));
            }
            if (millis <= atMillis) {
                then = atMillis - millis <= READING_LASTS_MILLIS ? latest : null;
                instance = history.instance();
            }
            before = latest;
            instanceBefore = history.instance();
        }
        run.finish().ifPresent(last -> {
            episodes.values().removeIf(Episode::isOngoing);
            episodes.put(last.id(), last);
        });
        return before == null
                ? Optional.empty()
                : Optional.of(new Hindsight(vm.definition(), then, instance, List.copyOf(episodes.values()), changes));
    }

    private static Optional<String> change(VmReport before, String from, VmReport after, String to) {
        if (!from.equals(to)) {
            return Optional.of("moved from " + from + " to " + to);
        }
        if (before.reading().info().runId() != after.reading().info().runId()) {
            return Optional.of("was started again");
        }
        if (before.reading().info().vcpus() != after.reading().info().vcpus()
                || before.reading().info().maximumMemoryBytes()
                        != after.reading().info().maximumMemoryBytes()) {
            return Optional.of("was resized");
        }
        return before.findings().assessment().ready()
                        && !after.findings().assessment().ready()
                        && after.findings().assessment().samples() > 0
                ? Optional.of("rebooted")
                : Optional.empty();
    }
}
