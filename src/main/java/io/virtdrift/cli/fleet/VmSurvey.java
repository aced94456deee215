package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.MemoryPages;
import io.virtdrift.advice.fleet.VmSize;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.rule.VmRule;
import io.virtdrift.source.history.PastVm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Asks Prometheus which VMs some hosts run now. */
final class VmSurvey {
    static final String IDENTITY = "libvirt_domain_openstack_info";
    static final String CPU_TIME = "libvirt_domain_info_cpu_time_seconds_total";
    private static final String STATE = "libvirt_domain_info_state";
    private static final String MEMORY = "libvirt_domain_info_maximum_memory_bytes";
    private static final String VCPUS = "libvirt_domain_info_virtual_cpus";
    private static final String HUGE_PAGES = "virtdrift_huge_pages_bytes";
    private static final String MOVE = "virtdrift_hint_move_info";

    /** The rate of CPU time has no name in its answer. */
    private static final String BUSY = "";

    private VmSurvey() {}

    /** {@code rules} bind VMs besides those that their agents have. */
    static List<RunningVm> read(PrometheusClient client, Targets hosts, List<VmRule> rules) throws QueryException {
        String scope = client.scope() + hosts.matcher();
        List<Series> all = new ArrayList<>(client.query("{" + scope + ",__name__=~\""
                + String.join("|", IDENTITY, STATE, MEMORY, VCPUS, HUGE_PAGES, MOVE) + "\"}"));
        // A rate over five minutes is too low for a series that is younger.
        all.addAll(client.query(
                "rate(%1$s[5m]) and %1$s offset 5m or deriv(%1$s[5m])".formatted(CPU_TIME + "{" + scope + "}")));
        Map<Agent, Map<String, List<Series>>> byHost = new LinkedHashMap<>();
        for (Series series : all) {
            hosts.agentOf(series.label("instance"))
                    .ifPresent(agent -> byHost.computeIfAbsent(agent, first -> new TreeMap<>())
                            .computeIfAbsent(series.label("domain"), first -> new ArrayList<>())
                            .add(series));
        }
        List<RunningVm> vms = new ArrayList<>();
        byHost.forEach((agent, domains) -> domains.forEach((domain, figures) -> {
            double state = value(figures, STATE);
            if (state >= VmInfo.RUNNING && state != VmInfo.SHUT_OFF) {
                vms.add(vm(agent, domain, figures, rules));
            }
        }));
        return vms;
    }

    private static RunningVm vm(Agent agent, String domain, List<Series> figures, List<VmRule> rules) {
        Optional<Series> identity = named(figures, IDENTITY).findFirst();
        String uuid = identity.map(series -> series.label("instance_id")).orElse("");
        VmDefinition definition = PastVm.definition(identity.map(Series::labels).orElse(Map.of("domain", domain)));
        MemoryPages memory = MemoryPages.ordinary((long) value(figures, MEMORY));
        for (Series huge : named(figures, HUGE_PAGES).toList()) {
            memory = memory.minus(MemoryPages.ordinary((long) huge.value()))
                    .plus(new MemoryPages(Map.of(huge.label("page_size"), (long) huge.value())));
        }
        VmRule rule = VmRule.of(definition, rules);
        Optional<Series> move = named(figures, MOVE).findFirst();
        String tie = rule.movable() ? move.map(series -> series.label("tie")).orElse("") : VmRule.UNMOVABLE;
        return new RunningVm(
                agent,
                definition,
                uuid,
                new VmSize((int) value(figures, VCPUS), memory),
                value(figures, MEMORY) > 0 ? tie : "its size, which is unknown",
                move.map(series -> series.label("apart"))
                        .filter(group -> !group.isEmpty())
                        .orElse(rule.apart()),
                value(figures, BUSY));
    }

    private static Stream<Series> named(List<Series> figures, String metric) {
        return figures.stream().filter(series -> series.label("__name__").equals(metric));
    }

    private static double value(List<Series> figures, String metric) {
        return named(figures, metric).mapToDouble(Series::value).findFirst().orElse(Double.NaN);
    }
}
