package io.virtdrift.backtest;

import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.rule.VmRule;
import io.virtdrift.source.history.PastVm;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Threads;
import io.virtdrift.support.UnavailableException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Replays every VM that Prometheus knows, one on each core. Of a VM that is done, only its row is kept. */
public final class FleetBacktest {
    /** The list of 100,000 VMs fits. */
    private static final int MOST_LIST_MIB = 64;

    /** So many VMs in a row do not have bad data; Prometheus has gone. */
    private static final int MOST_FAILURES_IN_A_ROW = 10;

    /** Days are those of {@code zone}. */
    public record Options(Endpoint prometheus, Timeframe timeframe, Policy policy, List<VmRule> rules, ZoneId zone) {}

    private final Options options;
    private final List<FleetSummary.Vm> vms = new ArrayList<>();
    private final List<FleetSummary.Failure> failed = new ArrayList<>();
    private final Map<AlertClock.Alert, FleetSummary.Alert> alerts = new HashMap<>();
    private final Map<LocalDate, Integer> byDay = new HashMap<>();
    private long firstEpochMillis = Long.MAX_VALUE;
    private long lastEpochMillis;
    private int failuresInARow;

    private FleetBacktest(Options options) {
        this.options = options;
    }

    /** {@code progress} hears how much is done, from 0 to 1, on any thread. */
    public static FleetSummary run(Options options, DoubleConsumer progress) {
        List<PastVm> all = list(options);
        List<PastVm> watched = all.stream()
                .filter(vm -> VmRule.of(vm.definition(), options.rules()).watch())
                .toList();
        FleetBacktest backtest = new FleetBacktest(options);
        AtomicInteger taken = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        // One thread more than cores, since each spends part of its time waiting for Prometheus.
        int threads = Runtime.getRuntime().availableProcessors() + 1;
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> {
                            PrometheusClient client = new PrometheusClient(options.prometheus());
                            for (int next = taken.getAndIncrement();
                                    next < watched.size() && !backtest.hasGivenUp();
                                    next = taken.getAndIncrement()) {
                                backtest.replay(client, watched.get(next));
                                progress.accept((double) done.incrementAndGet() / watched.size());
                            }
                        },
                        work -> Threads.named("backtest").newThread(work).start()))
                .limit(threads)
                .toList()
                .forEach(CompletableFuture::join);
        return backtest.summary(all.size() - watched.size());
    }

    private static List<PastVm> list(Options options) {
        try {
            List<PastVm> all = PastVm.all(
                    new PrometheusClient(options.prometheus(), MOST_LIST_MIB),
                    options.timeframe().itself());
            if (all.isEmpty()) {
                throw new BadInputException("Prometheus has no libvirt_domain_openstack_info from "
                        + options.timeframe().since() + " to "
                        + options.timeframe().until() + "; check that it scrapes a libvirt exporter, or widen --since");
            }
            return all;
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
    }

    private void replay(PrometheusClient client, PastVm vm) {
        try {
            // It may have lived on other hosts during the lead-in.
            PastVm withLeadIn = PastVm.of(
                            client, vm.definition(), options.timeframe().inOutline())
                    .orElse(vm);
            add(VmOutcome.of(client, withLeadIn, VmRule.of(vm.definition(), options.rules()), options));
        } catch (QueryException | RuntimeException problem) {
            fail(vm.definition(), problem);
        }
    }

    private synchronized void add(VmOutcome outcome) {
        failuresInARow = 0;
        vms.add(outcome.row());
        firstEpochMillis = Math.min(firstEpochMillis, outcome.firstEpochMillis());
        lastEpochMillis = Math.max(lastEpochMillis, outcome.lastEpochMillis());
        outcome.byDay().forEach((day, count) -> byDay.merge(day, count, Integer::sum));
        outcome.sent()
                .forEach((alert, count) -> alerts.merge(
                        alert,
                        new FleetSummary.Alert(alert.rule().alertName(), alert.severity(), count, 1),
                        (all, one) -> new FleetSummary.Alert(
                                all.alert(), all.severity(), all.count() + one.count(), all.vms() + 1)));
    }

    private synchronized void fail(VmDefinition vm, Exception problem) {
        failuresInARow = problem instanceof QueryException ? failuresInARow + 1 : 0;
        failed.add(new FleetSummary.Failure(
                vm.name(), vm.uuid(), Objects.requireNonNullElse(problem.getMessage(), problem.toString())));
    }

    private synchronized boolean hasGivenUp() {
        return failuresInARow >= MOST_FAILURES_IN_A_ROW;
    }

    private synchronized FleetSummary summary(int ignored) {
        if (hasGivenUp() || (vms.isEmpty() && !failed.isEmpty())) {
            throw new UnavailableException(failed.get(failed.size() - 1).problem());
        }
        Map<String, Integer> days = new TreeMap<>();
        if (lastEpochMillis > 0) {
            dayOf(firstEpochMillis)
                    .datesUntil(dayOf(lastEpochMillis).plusDays(1))
                    .forEach(day -> days.put(day.toString(), byDay.getOrDefault(day, 0)));
        }
        float spanDays = Math.max(0, lastEpochMillis - firstEpochMillis) / 86_400_000f;
        long notifications = total(FleetSummary.Vm::notifications);
        long pages = total(FleetSummary.Vm::pages);
        return new FleetSummary(
                options.timeframe().since().toString(),
                options.timeframe().until().toString(),
                spanDays,
                notifications,
                notifications / spanDays,
                pages,
                notifications - pages,
                total(FleetSummary.Vm::notices),
                total(FleetSummary.Vm::episodes),
                alerts.values().stream()
                        .sorted(Comparator.comparing(FleetSummary.Alert::severity)
                                .thenComparingInt(alert -> -alert.count())
                                .thenComparing(FleetSummary.Alert::alert))
                        .toList(),
                days,
                vms.stream()
                        .sorted(Comparator.comparingInt((FleetSummary.Vm vm) -> -vm.notifications())
                                .thenComparingInt(vm -> -vm.episodes())
                                .thenComparing(FleetSummary.Vm::name)
                                .thenComparing(FleetSummary.Vm::uuid))
                        .toList(),
                failed.stream()
                        .sorted(Comparator.comparing(FleetSummary.Failure::name))
                        .toList(),
                ignored);
    }

    private long total(ToIntFunction<FleetSummary.Vm> count) {
        return vms.stream().mapToInt(count).sum();
    }

    private LocalDate dayOf(long epochMillis) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(epochMillis), options.zone());
    }
}
