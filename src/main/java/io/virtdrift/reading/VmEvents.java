package io.virtdrift.reading;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What libvirt has announced of one run of a VM, while the daemon was listening.
 *
 * @param reboots reboots and resets that kept the QEMU process
 * @param diskErrors for each disk that has had a failed request
 * @param crash the one that ended the run, if any did
 * @param vanished whether libvirt no longer lists the VM, because it was transient and has crashed
 */
public record VmEvents(
        long reboots,
        Map<String, DiskErrors> diskErrors,
        @Nullable Crash crash,
        boolean vanished) {
    public static final VmEvents NONE = new VmEvents(0, Map.of());

    public VmEvents(long reboots, Map<String, DiskErrors> diskErrors) {
        this(reboots, diskErrors, null, false);
    }

    /** Failed requests: for want of space, and for any other reason. */
    public record DiskErrors(long noSpace, long other) {
        public static final DiskErrors NONE = new DiskErrors(0, 0);

        public long total() {
            return noSpace + other;
        }

        public DiskErrors plus(DiskErrors more) {
            return new DiskErrors(noSpace + more.noSpace, other + more.other);
        }
    }
}
