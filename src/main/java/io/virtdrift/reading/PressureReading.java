package io.virtdrift.reading;

/** How long some of a VM's threads were stalled on each resource, from its cgroup. Any may be {@link Unknown}. */
public record PressureReading(long cpuMicros, long memoryMicros, long ioMicros) {
    public static final PressureReading UNKNOWN = new PressureReading(Unknown.VALUE, Unknown.VALUE, Unknown.VALUE);
}
