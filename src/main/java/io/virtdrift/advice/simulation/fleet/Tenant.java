package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.fleet.MemoryPages;
import io.virtdrift.advice.fleet.VmSize;

/**
 * One VM's size and demand.
 *
 * @param busyCpus the vCPUs that it wants in each step; as many steps for each VM of a workload
 */
@SuppressWarnings("ArrayRecordComponent") // The simulator's inner loop adds them up.
public record Tenant(int vcpus, long memoryBytes, float[] busyCpus) {
    public static final int STEP_MINUTES = 5;
    public static final int DAY_STEPS = 24 * 60 / STEP_MINUTES;

    VmSize size() {
        return new VmSize(vcpus, MemoryPages.ordinary(memoryBytes));
    }
}
