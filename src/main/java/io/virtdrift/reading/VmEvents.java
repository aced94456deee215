package io.virtdrift.reading;

import java.util.Map;

/**
 * What libvirt has announced of one run of a VM, while the daemon was listening.
 *
 * @param reboots reboots and resets that kept the QEMU process
 * @param diskErrors for each disk that has had a failed request
 */
public record VmEvents(long reboots, Map<String, DiskErrors> diskErrors) {
    public static final VmEvents NONE = new VmEvents(0, Map.of());

    /** Failed requests: for want of space, and for any other reason. */
    public record DiskErrors(long noSpace, long other) {
        public static final DiskErrors NONE = new DiskErrors(0, 0);

        public DiskErrors plus(DiskErrors more) {
            return new DiskErrors(noSpace + more.noSpace, other + more.other);
        }
    }
}
