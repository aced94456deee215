package io.virtdrift.advice.fleet;

import java.util.Set;

/**
 * One running VM, as those who move VMs see it.
 *
 * @param host the name of its host
 * @param wantedCpus in each step of the last week, and last of all now; as many for each VM
 * @param tie what binds it to its host; empty if it can move
 * @param apart the group whose VMs must not share a host; empty for none
 * @param formerHosts where else it has lived in that week
 */
@SuppressWarnings("ArrayRecordComponent") // A large fleet has tens of millions of these figures.
public record FleetVm(
        String id, String host, VmSize size, float[] wantedCpus, String tie, String apart, Set<String> formerHosts) {
    public static final int STEP_MINUTES = 15;
    public static final int WEEK_STEPS = 7 * 24 * 60 / STEP_MINUTES;
}
