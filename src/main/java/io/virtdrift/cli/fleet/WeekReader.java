package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.FleetHost;
import io.virtdrift.advice.fleet.FleetVm;
import io.virtdrift.advice.fleet.FleetWeek;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads from Prometheus what each VM wanted in the last week, on whichever of the fleet's hosts it lived. */
final class WeekReader {
    private static final Duration STEP = Duration.ofMinutes(FleetVm.STEP_MINUTES);
    private static final int STEPS = FleetVm.WEEK_STEPS;

    private final PrometheusClient client;
    private final Instant start;
    private final Map<String, RunningVm> running;
    private final Map<String, float[]> wantedCpus = new HashMap<>();
    private final Map<String, Set<String>> hostsLivedOn = new HashMap<>();
    private final Map<String, Double> ownCpus = new HashMap<>();

    /** {@code running} has the VMs by their IDs. */
    WeekReader(PrometheusClient client, Map<String, RunningVm> running, Instant now) {
        this.client = client;
        this.running = running;
        start = now.truncatedTo(ChronoUnit.SECONDS).minus(STEP.multipliedBy(STEPS));
    }

    void read(Targets hosts) throws QueryException {
        String scope = client.scope() + hosts.matcher();
        Map<List<String>, Set<String>> uuids = new HashMap<>();
        for (Series identity : client.series(VmSurvey.IDENTITY + "{" + scope + "}", start, timeOf(STEPS))) {
            uuids.computeIfAbsent(
                            List.of(identity.label("instance"), identity.label("domain")), first -> new HashSet<>())
                    .add(identity.label("instance_id"));
        }
        Map<List<String>, double[]> weights = range("min by (instance) (avg_over_time(" + FleetSurvey.WEIGHT + "{"
                + scope + "}[" + FleetVm.STEP_MINUTES + "m]))");
        Map<Agent, Map<String, double[]>> usedCpus = new HashMap<>();
        range(VmSurvey.CPU_TIME + "{" + scope + "}")
                .forEach((key, seconds) -> hosts.agentOf(key.get(0)).ifPresent(agent -> {
                    double[] used = rates(seconds);
                    usedCpus.computeIfAbsent(agent, first -> new HashMap<>()).put(key.get(1), used);
                    // A name that two VMs have had in turn says nothing of either.
                    Set<String> owners = uuids.getOrDefault(key, Set.of(agent.instance() + "/" + key.get(1)));
                    if (owners.size() == 1) {
                        add(owners.iterator().next(), agent, used, weights.get(List.of(agent.instance(), "")));
                    }
                }));
        Map<List<String>, double[]> busy = range("max by (instance) (avg_over_time(" + FleetSurvey.BUSY + "{" + scope
                + "}[" + FleetVm.STEP_MINUTES + "m]))");
        for (Agent agent : hosts.agents()) {
            double[] ratios = busy.get(List.of(agent.instance(), ""));
            if (ratios != null) {
                ownCpus.put(
                        agent.host().name(),
                        ownCpus(
                                agent,
                                ratios,
                                usedCpus.getOrDefault(agent, Map.of()).values()));
            }
        }
    }

    /** From the first step of which any VM is known; zero if there is none. */
    Duration known() {
        return STEP.multipliedBy(STEPS
                - wantedCpus.values().stream()
                        .mapToInt(week -> IntStream.range(0, STEPS)
                                .filter(step -> week[step] >= 0)
                                .findFirst()
                                .orElse(STEPS))
                        .min()
                        .orElse(STEPS));
    }

    FleetWeek week(List<FleetHost> hosts) {
        boolean anyPast = !known().isZero();
        return new FleetWeek(
                hosts,
                anyPast ? ownCpus : Map.of(),
                running.values().stream().map(vm -> filled(vm, anyPast)).toList());
    }

    /** What is known of a VM stands for the steps that are not. One that is merely booting must not pass for a hog, though. */
    private FleetVm filled(RunningVm vm, boolean anyPast) {
        float[] week = wantedCpus.computeIfAbsent(vm.id(), first -> unknownWeek());
        double now = FleetHost.wanted(vm.busyCpus(), vm.agent().host().weightRatio());
        OptionalDouble mean = IntStream.range(0, STEPS)
                .mapToDouble(step -> week[step])
                .filter(cpus -> cpus >= 0)
                .average();
        week[STEPS] = (float) (now >= 0 ? capped(vm, now, vm.busyCpus()) : mean.orElse(0));
        float usual = (float) mean.orElse(anyPast ? 0 : week[STEPS]);
        for (int step = 0; step < STEPS; step++) {
            week[step] = week[step] >= 0 ? week[step] : usual;
        }
        String host = vm.agent().host().name();
        Set<String> former = new HashSet<>(hostsLivedOn.getOrDefault(vm.id(), Set.of()));
        former.remove(host);
        return new FleetVm(vm.id(), host, vm.size(), week, vm.tie(), vm.apart(), former);
    }

    /** A VM wanted what it used, and the part that its host's VMs waited for. */
    private void add(String id, Agent agent, double[] used, double @Nullable [] weights) {
        RunningVm vm = running.get(id);
        for (int step = 0; vm != null && step < STEPS; step++) {
            if (used[step] >= 0) {
                float[] week = wantedCpus.computeIfAbsent(id, first -> unknownWeek());
                double weight = weights != null && weights[step + 1] >= 0 ? weights[step + 1] : 1;
                // A host that it has left may still list it, as shut off.
                week[step] = (float) Math.max(week[step], capped(vm, FleetHost.wanted(used[step], weight), used[step]));
            }
        }
        if (vm != null && Arrays.stream(used).anyMatch(cpus -> cpus > 0)) {
            hostsLivedOn
                    .computeIfAbsent(id, first -> new HashSet<>())
                    .add(agent.host().name());
        }
    }

    private static double capped(RunningVm vm, double wanted, double used) {
        return Math.max(used, Math.min(vm.size().vcpus(), wanted));
    }

    /** The median, since the steps in which VMs came or went lack their share. */
    private static double ownCpus(Agent agent, double[] busyRatios, Collection<double[]> vms) {
        double[] rest = IntStream.range(0, STEPS)
                .filter(step -> busyRatios[step + 1] >= 0
                        && (vms.isEmpty() || vms.stream().anyMatch(used -> used[step] >= 0)))
                .mapToDouble(step -> busyRatios[step + 1] * agent.host().cpus()
                        - vms.stream()
                                .mapToDouble(used -> used[step] >= 0 ? used[step] : 0)
                                .sum())
                .sorted()
                .toArray();
        return rest.length == 0 ? 0 : Math.max(0, rest[rest.length / 2]);
    }

    /** Negative or NaN where the counter was reset or is missing. */
    private static double[] rates(double[] seconds) {
        return IntStream.range(0, STEPS)
                .mapToDouble(step -> (seconds[step + 1] - seconds[step]) / STEP.toSeconds())
                .toArray();
    }

    private static float[] unknownWeek() {
        float[] week = new float[STEPS + 1];
        Arrays.fill(week, -1);
        return week;
    }

    /** By instance and domain: the value at the start of the week and at the end of each step, or NaN. */
    private Map<List<String>, double[]> range(String promql) throws QueryException {
        Map<List<String>, double[]> values = new HashMap<>();
        range(promql, 0, STEPS, values);
        return values;
    }

    private void range(String promql, int first, int last, Map<List<String>, double[]> values) throws QueryException {
        try {
            for (Series series : client.range(promql, timeOf(first), timeOf(last), STEP)) {
                double[] week = values.computeIfAbsent(
                        List.of(series.label("instance"), series.label("domain")),
                        key -> DoubleStream.generate(() -> Double.NaN)
                                .limit(STEPS + 1)
                                .toArray());
                for (int point = 0; point < series.size(); point++) {
                    int step =
                            (int) Math.round((series.epochSeconds(point) - start.getEpochSecond()) / STEP.toSeconds());
                    week[Math.max(0, Math.min(STEPS, step))] = series.value(point);
                }
            }
        } catch (QueryException failure) {
            if (last - first < STEPS / 16 || !(failure.tooLarge() || failure.timedOut())) {
                throw failure;
            }
            range(promql, first, (first + last) / 2, values);
            range(promql, (first + last) / 2 + 1, last, values);
        }
    }

    private Instant timeOf(int step) {
        return start.plus(STEP.multipliedBy(step));
    }
}
