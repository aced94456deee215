package io.virtdrift.advice.fleet;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A fleet's hosts and VMs, with the last week of their load.
 *
 * @param hosts no two share a name
 * @param ownCpus what each host, by name, uses for other work than VMs; absent for none
 */
public record FleetWeek(List<FleetHost> hosts, Map<String, Double> ownCpus, List<FleetVm> vms) {
    /** No VM moves to these hosts, or from them. */
    public FleetWeek without(List<String> names) {
        return new FleetWeek(
                hosts.stream().filter(host -> !names.contains(host.name())).toList(), ownCpus, vms);
    }

    List<Timeline> timelines() {
        Map<String, List<FleetVm>> residents = vms.stream().collect(Collectors.groupingBy(FleetVm::host));
        return hosts.stream()
                .map(host -> new Timeline(
                        host, ownCpus.getOrDefault(host.name(), 0.0), residents.getOrDefault(host.name(), List.of())))
                .toList();
    }
}
