package io.virtdrift.reading;

import org.jspecify.annotations.Nullable;

/**
 * The latest that is known of one VM. A part is null while it is unknown, and always for an inactive VM.
 *
 * @param qemu the last full reading; it is old while {@link #timedOut}
 */
public record VmReading(
        VmDefinition definition,
        VmInfo info,
        @Nullable CpuReading cpu,
        @Nullable NetworkReading network,
        @Nullable QemuReading qemu,
        @Nullable JobReading job,
        PressureReading pressure,
        Affinity affinity,
        VmEvents events,
        Silence silence) {

    /** A VM of which only libvirt's list has spoken. */
    public static VmReading withoutCounters(VmDefinition definition, VmInfo info) {
        return withoutCounters(definition, info, VmEvents.NONE);
    }

    public static VmReading withoutCounters(VmDefinition definition, VmInfo info, VmEvents events) {
        return new VmReading(
                definition,
                info,
                null,
                null,
                null,
                null,
                PressureReading.UNKNOWN,
                Affinity.ANYWHERE,
                events,
                Silence.NONE);
    }

    /** Whether its last reading missed the deadline, or would have. */
    public boolean timedOut() {
        return silence != Silence.NONE;
    }
}
