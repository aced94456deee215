package io.virtdrift.collect.libvirt;

import io.virtdrift.model.MemoryReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Unknown;
import org.jspecify.annotations.Nullable;

/** Keeps a VM's last memory figures, and withdraws the guest's own once it has stopped reporting. */
final class GuestMemory {
    private static final int MOST_MISSED_REPORTS = 3;

    /** A report's time is rounded to a second, and a busy guest answers late. */
    private static final double SLACK_SECONDS = 5;

    private static final double MOST_STEADY_CHANGE_RATIO = 0.005;

    private MemoryReading last = MemoryReading.UNKNOWN;
    private boolean steady;
    private boolean reporting;
    private @Nullable Moment reportedAt;

    /** A report is dated by when we saw it change, so a step of the wall clock, or a remote host's, does no harm. */
    void accept(MemoryReading reading, Moment at, int pollSeconds) {
        if (reading.lastUpdateEpochSeconds() > 0 && reading.lastUpdateEpochSeconds() != last.lastUpdateEpochSeconds()) {
            reportedAt = Unknown.is(last.lastUpdateEpochSeconds())
                    ? at.plusSeconds(Math.min(0, reading.lastUpdateEpochSeconds() - at.epochSeconds()))
                    : at;
        }
        steady = Math.abs(reading.guest().usedRatio() - last.guest().usedRatio()) < MOST_STEADY_CHANGE_RATIO
                && reading.guest().majorFaults() == last.guest().majorFaults();
        // With polling off, QEMU keeps the guest's one report from boot time for ever.
        reporting = pollSeconds > 0
                && reportedAt != null
                && at.secondsSince(reportedAt) <= MOST_MISSED_REPORTS * pollSeconds + SLACK_SECONDS;
        last = reading;
    }

    /** Whether the guest's figures were current when they were last read. */
    boolean reporting() {
        return reporting;
    }

    /**
     * Memory is the dearest thing to read. While it stands still, every other sample is enough, which keeps
     * a five-minute rate within a few percent.
     */
    boolean worthReading(long sample) {
        return reporting && (!steady || sample % 2 == 0);
    }

    /** {@code rssBytes} is the kernel's figure, or {@link Unknown} to use libvirt's last. */
    MemoryReading latest(Domain domain, long rssBytes) {
        return new MemoryReading(
                domain.info().memoryBytes(),
                Unknown.is(rssBytes) ? last.rssBytes() : rssBytes,
                last.lastUpdateEpochSeconds(),
                reporting ? last.guest() : MemoryReading.Guest.UNKNOWN);
    }
}
