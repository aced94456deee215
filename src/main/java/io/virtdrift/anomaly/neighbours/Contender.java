package io.virtdrift.anomaly.neighbours;

import io.virtdrift.model.CpuShare;
import java.util.Set;
import java.util.UUID;

/**
 * A running VM's claim on the host's CPUs.
 *
 * @param hostCpus where it may run; empty for anywhere
 * @param usualUsageRatio its own normal; NaN until there is one
 */
public record Contender(
        UUID uuid, String name, Set<Integer> hostCpus, int vcpus, CpuShare cpu, double usualUsageRatio) {
    /** Scheduling alone costs a busy vCPU a few percent. */
    private static final double LEAST_STEAL_RATIO = 0.05;

    private static final double LEAST_EXCESS_RATIO = 0.1;

    /** Zero if its quota cannot be told apart from steal: then the delay may be all its own doing. */
    double lostCores() {
        return cpu.stealRatio() >= LEAST_STEAL_RATIO && cpu.stealRatio() > cpu.throttledRatio()
                ? cpu.stealRatio() * vcpus
                : 0;
    }

    double excessCores() {
        double excess = cpu.usageRatio() - usualUsageRatio;
        return excess >= LEAST_EXCESS_RATIO ? excess * vcpus : 0;
    }

    /** How much of this VM's load can fall on CPUs that {@code victim} uses. */
    double overlapWith(Contender victim) {
        if (hostCpus.isEmpty() || victim.hostCpus.isEmpty() || hostCpus.equals(victim.hostCpus)) {
            return 1;
        }
        return (double) hostCpus.stream().filter(victim.hostCpus::contains).count() / hostCpus.size();
    }
}
