package io.virtdrift.advice.fleet;

/** What a host must have for a VM. CPUs are shared, so it needs as many in all, and not as many free. */
public record VmSize(int vcpus, MemoryPages memory) {
    public boolean fits(double cpus, MemoryPages room) {
        return vcpus <= cpus && memory.fitIn(room);
    }
}
