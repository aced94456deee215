package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.VmInfo;

/** The calls about one domain. Most need QEMU's monitor, and block for as long as QEMU does. */
interface Monitor {
    /** Adds the sizes to what the list said. Never blocks on QEMU. */
    VmInfo info(int state, int reason, int runId) throws CallFailure;

    /** Whether a call to the monitor would have to queue behind another. Never blocks on QEMU. */
    boolean busy() throws CallFailure;

    /** It asks QEMU nothing, but from libvirt 11.0 on it waits while the monitor is {@link #busy}. */
    String xml() throws CallFailure;

    /** The bulk call. Its group {@link Statistics#BLOCKS} makes QEMU touch the storage from its main loop. */
    Parameters statistics(int groups) throws CallFailure;

    /** Whether {@link #diskStatistics} touches the storage as the bulk call does. Otherwise QEMU answers from memory. */
    boolean countersTouchStorage();

    /** One drive's counters, or the totals of all for an empty target. */
    Parameters diskStatistics(String target) throws CallFailure;

    Parameters memoryStatistics() throws CallFailure;

    JobReading job() throws CallFailure;
}
