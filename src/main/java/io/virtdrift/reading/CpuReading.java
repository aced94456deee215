package io.virtdrift.reading;

import java.util.List;

/**
 * A VM's CPU counters. Any may be {@link Unknown}.
 *
 * @param cpuNanos the whole QEMU process, emulator threads included
 * @param throttledNanos how long the VM's own quota held it back, which is part of the vCPUs' delay
 * @param startedEpochMillis when the QEMU process started
 */
public record CpuReading(Moment at, long cpuNanos, long throttledNanos, List<Vcpu> vcpus, long startedEpochMillis) {
    /** For a source that cannot tell when QEMU started. */
    public CpuReading(Moment at, long cpuNanos, long throttledNanos, List<Vcpu> vcpus) {
        this(at, cpuNanos, throttledNanos, vcpus, Unknown.VALUE);
    }

    /** One vCPU thread. {@code delayNanos} is time spent runnable but waiting for a host CPU. */
    public record Vcpu(int index, int state, long runNanos, long delayNanos) {}
}
