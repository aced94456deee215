package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.FleetVm;
import io.virtdrift.advice.fleet.FleetWeek;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.rule.VmRule;
import io.virtdrift.support.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleConsumer;

/**
 * All that {@code rebalance} learns from Prometheus.
 *
 * @param vms by their IDs
 * @param known how much of the week Prometheus has
 */
public record SurveyedFleet(List<Agent> agents, Map<String, RunningVm> vms, FleetWeek week, Duration known) {
    /** A week of their VMs is some 10 MB. */
    private static final int HOSTS_PER_QUERY = 10;

    /** Their weeks take 270 MB. */
    private static final int MOST_VMS = 100_000;

    /** No two of the agents have the same name. {@code progress} hears the share that is done. */
    public static SurveyedFleet read(
            PrometheusClient client, List<Agent> agents, List<VmRule> rules, Instant now, DoubleConsumer progress)
            throws QueryException {
        Targets all = new Targets(agents);
        Map<String, RunningVm> vms = new LinkedHashMap<>();
        for (Targets hosts : all.inBatchesOf(5 * HOSTS_PER_QUERY)) {
            for (RunningVm vm : VmSurvey.read(client, hosts, rules)) {
                vms.merge(
                        vm.id(),
                        vm,
                        (first, second) -> (first.busyCpus() > second.busyCpus() ? first : second)
                                .tiedBy("a migration that is under way"));
            }
            if (vms.size() > MOST_VMS) {
                throw new BadInputException(
                        "the fleet has more than the limit of 100,000 VMs; choose a part of it with --where");
            }
        }
        WeekReader reader = new WeekReader(client, vms, now);
        List<Targets> batches = all.inBatchesOf(HOSTS_PER_QUERY);
        for (int batch = 0; batch < batches.size(); batch++) {
            reader.read(batches.get(batch));
            progress.accept((batch + 1.0) / batches.size());
        }
        Duration known = reader.known();
        return new SurveyedFleet(
                agents, vms, reader.week(agents.stream().map(Agent::host).toList()), known);
    }

    RunningVm vmOf(FleetVm vm) {
        return Objects.requireNonNull(vms.get(vm.id()));
    }

    Agent agentOf(String host) {
        return agents.stream()
                .filter(agent -> agent.host().name().equals(host))
                .findFirst()
                .orElseThrow();
    }
}
