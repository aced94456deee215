package io.virtdrift.incident;

import io.virtdrift.reading.MemoryReading;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Sample;

/**
 * Sees a guest's kernel stop: its balloon reports, which are its heartbeat, and its steady I/O end together. Either alone
 * has harmless causes, and its use of CPU says nothing, since a panicked kernel spins.
 */
final class HangWatch {
    /** I/O is steady after this many samples with some, and no lull longer than the next. */
    private static final int LEAST_BUSY_SAMPLES = 4;

    private static final double LONGEST_LULL_SECONDS = 120;
    private static final double LULL_MEMORY_SECONDS = 3600;

    /** The silence must last this many of its own lulls, and also this many samples or the longest lull. */
    private static final double LULLS = 2;

    private static final int QUIET_SAMPLES = 8;

    private int busySamples;
    private double lullSeconds;
    private double quietSeconds;
    private long reportEpochSeconds;
    private boolean beating;
    private boolean alive;
    private boolean hung;

    void observe(Sample sample, MemoryReading memory) {
        boolean busy = sample.values()[Feature.DISK_REQUESTS_PER_SECOND.index()] > 0
                || sample.values()[Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND.index()] > 0;
        boolean wasBeating = beating;
        beating = !memory.guest().equals(MemoryReading.Guest.UNKNOWN);
        lullSeconds *= Math.exp(-sample.seconds() / LULL_MEMORY_SECONDS);
        if (busy) {
            noteLull(quietSeconds);
            // I/O that outlives the heartbeat shows that only the driver has gone.
            busySamples = beating || wasBeating ? Math.min(LEAST_BUSY_SAMPLES, busySamples + 1) : 0;
        }
        quietSeconds = busy ? 0 : quietSeconds + sample.seconds();
        if (beating && memory.lastUpdateEpochSeconds() != reportEpochSeconds) {
            reportEpochSeconds = memory.lastUpdateEpochSeconds();
            noteLull(quietSeconds - memory.reportAgeSeconds());
        }
        boolean polled = !Double.isNaN(memory.reportAgeSeconds());
        alive = busy || beating || !polled;
        hung = !alive
                && busySamples == LEAST_BUSY_SAMPLES
                && quietSeconds
                        >= Math.max(
                                LULLS * lullSeconds, Math.min(LONGEST_LULL_SECONDS, QUIET_SAMPLES * sample.seconds()));
    }

    /** A hang that was seen before a pause, or by an earlier run of the daemon, lasts until there is a sign of life. */
    boolean isHung(boolean was) {
        return hung || (was && !alive);
    }

    double quietSeconds() {
        return quietSeconds;
    }

    /** Of a time without I/O that the guest is known to have lived through. */
    private void noteLull(double seconds) {
        if (seconds > LONGEST_LULL_SECONDS) {
            busySamples = 0;
            lullSeconds = 0;
        } else if (busySamples > 0 && seconds > lullSeconds) {
            lullSeconds = seconds;
        }
    }
}
