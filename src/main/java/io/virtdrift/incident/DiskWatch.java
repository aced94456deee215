package io.virtdrift.incident;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmReading;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows which of a VM's disks have had requests fail lately, and which it waits for most. */
final class DiskWatch {
    /** A guest that has met an error often stops using the disk, which is no recovery. */
    private static final double FAILING_SECONDS = 300;

    private final Set<VmDefinition.Disk> failing = new LinkedHashSet<>();
    private Map<String, VmEvents.DiskErrors> counted = Map.of();
    private @Nullable Moment failedAt;
    private boolean outOfSpace;
    private boolean pausedByError;
    private List<DiskCounters> earlier = List.of();
    private List<DiskCounters> latest = List.of();

    /** Called each tick. An error that paused the VM is tried again when it resumes, so the guest never saw it. */
    void observe(VmReading vm, boolean paused, Moment now) {
        if (!paused
                && (pausedByError
                        || !vm.info().active()
                        || (failedAt != null && now.secondsSince(failedAt) > FAILING_SECONDS))) {
            failing.clear();
            failedAt = null;
        }
        pausedByError = paused;
        Map<String, VmEvents.DiskErrors> errors = vm.events().diskErrors();
        if (!errors.equals(counted)) {
            vm.definition().disks().forEach(disk -> count(disk, errors, now));
            counted = errors;
        }
    }

    /** Called for each sample. */
    void observe(List<DiskCounters> counters) {
        if (!counters.equals(latest)) {
            earlier = latest;
            latest = counters;
        }
    }

    List<VmDefinition.Disk> failing() {
        return List.copyOf(failing);
    }

    /** Whether the latest failure was for want of space. */
    boolean isOutOfSpace() {
        return outOfSpace && !failing.isEmpty();
    }

    /** The one whose requests took longest in all, in the latest sample that had any. */
    Optional<VmDefinition.Disk> slowest(VmDefinition vm) {
        return vm.disks().stream()
                .max(Comparator.comparingLong(disk -> waitedNanos(latest, disk) - waitedNanos(earlier, disk)));
    }

    /** Such as "disk vda on ceph volumes". */
    static String describe(VmDefinition.Disk disk) {
        return "disk " + disk.target()
                + (disk.backend().equals(Backend.UNKNOWN)
                        ? ""
                        : " on " + disk.backend().describe());
    }

    private void count(VmDefinition.Disk disk, Map<String, VmEvents.DiskErrors> errors, Moment now) {
        VmEvents.DiskErrors before = counted.getOrDefault(disk.target(), VmEvents.DiskErrors.NONE);
        VmEvents.DiskErrors after = errors.getOrDefault(disk.target(), VmEvents.DiskErrors.NONE);
        if (after.total() > before.total()) {
            failing.add(disk);
            failedAt = now;
            outOfSpace = after.noSpace() > before.noSpace();
        }
    }

    private static long waitedNanos(List<DiskCounters> counters, VmDefinition.Disk disk) {
        return counters.stream()
                .filter(one -> one.name().equals(disk.target()))
                .mapToLong(one -> one.readNanos() + one.writeNanos() + one.flushNanos())
                .sum();
    }
}
