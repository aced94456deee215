package io.virtdrift.reading;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Where on the host a VM's vCPUs run.
 *
 * @param allowedCpus where they may run; empty for anywhere
 * @param lastCpus where each last ran; empty if unknown
 */
public record Affinity(Set<Integer> allowedCpus, List<Integer> lastCpus) {
    public static final Affinity ANYWHERE = new Affinity(Set.of(), List.of());

    /** The share of this VM's load that falls on CPUs which {@code other} may use. */
    public double overlapWith(Affinity other) {
        if (other.allowedCpus.isEmpty()) {
            return 1;
        }
        // The scheduler moves a busy vCPU away from a busy CPU, so where it ran says more than where it may.
        Collection<Integer> cpus = lastCpus.isEmpty() ? allowedCpus : lastCpus;
        return cpus.isEmpty()
                ? 1
                : (double) cpus.stream().filter(other.allowedCpus::contains).count() / cpus.size();
    }
}
