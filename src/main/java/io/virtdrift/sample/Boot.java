package io.virtdrift.sample;

import io.virtdrift.reading.Unknown;

/**
 * The marks by which one boot of a machine, at one size, is told from the next. No single one is enough: libvirt gives out
 * old IDs again, and a guest can reboot inside one QEMU. Any may be {@link Unknown}.
 *
 * @param memoryBytes its full size, which a balloon does not change
 * @param guestFaults the page faults that the guest has counted
 * @param reboots those that libvirt announced
 */
public record Boot(
        long runId,
        long startedEpochMillis,
        long cpuNanos,
        long cpus,
        long memoryBytes,
        long guestFaults,
        long reboots) {
    public static final Boot UNKNOWN = new Boot(-1, -1, -1, -1, -1, -1, -1);

    /** The kernel gives its time of boot in whole seconds. */
    private static final long START_SLACK_MILLIS = 2000;

    /** The kernel's and libvirt's figures for CPU time differ a little, and either may be the one at hand. */
    private static final double LEAST_CPU_RATIO = 0.9;

    /** A host's total moves by a little with its kernel and drivers. */
    private static final double LEAST_RESIZE_RATIO = 0.01;

    /** Whether it has another QEMU process, or for a host another kernel. */
    boolean restartedSince(Boot earlier) {
        return (known(runId, earlier.runId) && runId != earlier.runId)
                || (known(startedEpochMillis, earlier.startedEpochMillis)
                        && startedEpochMillis > earlier.startedEpochMillis + START_SLACK_MILLIS)
                || (known(cpuNanos, earlier.cpuNanos) && cpuNanos < LEAST_CPU_RATIO * earlier.cpuNanos);
    }

    /** Neither needs a new process. */
    boolean rebootedOrResizedSince(Boot earlier) {
        return (known(guestFaults, earlier.guestFaults) && guestFaults < earlier.guestFaults)
                || (known(reboots, earlier.reboots) && reboots > earlier.reboots)
                || (known(cpus, earlier.cpus) && cpus != earlier.cpus)
                || (known(memoryBytes, earlier.memoryBytes)
                        && Math.abs(memoryBytes - earlier.memoryBytes) > LEAST_RESIZE_RATIO * earlier.memoryBytes);
    }

    /** Without the marks that mean something only to one libvirtd or one daemon. */
    Boot portable() {
        return new Boot(Unknown.VALUE, startedEpochMillis, cpuNanos, cpus, memoryBytes, guestFaults, Unknown.VALUE);
    }

    /** Takes the marks that it lacks from {@code earlier}. */
    Boot orElse(Boot earlier) {
        return new Boot(
                or(runId, earlier.runId),
                or(startedEpochMillis, earlier.startedEpochMillis),
                or(cpuNanos, earlier.cpuNanos),
                or(cpus, earlier.cpus),
                or(memoryBytes, earlier.memoryBytes),
                or(guestFaults, earlier.guestFaults),
                or(reboots, earlier.reboots));
    }

    private static boolean known(long now, long before) {
        return !Unknown.is(now) && !Unknown.is(before);
    }

    private static long or(long now, long before) {
        return Unknown.is(now) ? before : now;
    }
}
