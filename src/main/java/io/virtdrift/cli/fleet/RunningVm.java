package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.VmSize;
import io.virtdrift.reading.VmDefinition;

/**
 * An active VM, as Prometheus knows it now.
 *
 * @param uuid empty if unknown, like Nova's names
 * @param tie what binds it to its host; empty for nothing
 * @param busyCpus over the last minutes; NaN if unknown
 */
public record RunningVm(
        Agent agent, VmDefinition definition, String uuid, VmSize size, String tie, String apart, double busyCpus) {
    /** The same on each host that it has lived on, if its UUID is known. */
    String id() {
        return uuid.isEmpty() ? agent.instance() + "/" + definition.name() : uuid;
    }

    RunningVm tiedBy(String other) {
        return new RunningVm(agent, definition, uuid, size, other, apart, busyCpus);
    }

    boolean isNovas() {
        return !uuid.isEmpty() && !definition.nova().projectId().isEmpty();
    }
}
