package io.virtdrift.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The latest that is known of one VM. A part is null while it is unknown, and always for an inactive VM.
 *
 * @param qemu the last full reading; it is old while {@code timedOut}
 * @param timedOut QEMU missed its deadline, or would not have answered
 */
public record VmReading(
        VmDefinition definition,
        VmInfo info,
        @Nullable CpuReading cpu,
        @Nullable NetworkReading network,
        @Nullable QemuReading qemu,
        @Nullable JobReading job,
        PressureReading pressure,
        boolean timedOut) {

    /** Why the VM can be neither scored nor learned now, if so. */
    public Optional<Watch> obstacle() {
        if (!info.active()) {
            return Optional.of(Watch.INACTIVE);
        }
        if (info.migrating() || (job != null && job.migrating())) {
            return Optional.of(Watch.MIGRATING);
        }
        if (info.state() != VmInfo.RUNNING) {
            return Optional.of(Watch.PAUSED);
        }
        return timedOut ? Optional.of(Watch.UNOBSERVABLE) : Optional.empty();
    }
}
