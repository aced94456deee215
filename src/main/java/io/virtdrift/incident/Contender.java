package io.virtdrift.incident;

import io.virtdrift.reading.Affinity;
import io.virtdrift.report.Identity;
import io.virtdrift.sample.CpuShare;
import java.util.UUID;

/**
 * A running VM's claim on the host's CPUs.
 *
 * @param usualUsageRatio its own normal; NaN until there is one
 * @param watched a VM that is ignored can be a suspect, but is no victim
 */
public record Contender(
        Identity identity, Affinity affinity, int vcpus, CpuShare cpu, double usualUsageRatio, boolean watched) {
    /** Scheduling alone costs a busy vCPU a few percent. */
    private static final double LEAST_STEAL_RATIO = 0.05;

    private static final double LEAST_EXCESS_RATIO = 0.1;

    /** Zero if its quota cannot be told apart from steal: then the delay may be all its own doing. */
    double lostCores() {
        return watched && cpu.stealRatio() >= LEAST_STEAL_RATIO && cpu.stealRatio() > cpu.throttledRatio()
                ? cpu.stealRatio() * vcpus
                : 0;
    }

    double excessCores() {
        double excess = cpu.usageRatio() - usualUsageRatio;
        return excess >= LEAST_EXCESS_RATIO ? excess * vcpus : 0;
    }

    UUID uuid() {
        return identity.uuid();
    }
}
