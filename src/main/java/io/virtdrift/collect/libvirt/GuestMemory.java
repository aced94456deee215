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

    private MemoryReading last = MemoryReading.UNKNOWN;
    private @Nullable Moment reportedAt;

    /** A report is dated by when we saw it change, so a step of the wall clock, or a remote host's, does no harm. */
    void accept(MemoryReading reading, Moment at) {
        if (reading.lastUpdateEpochSeconds() > 0 && reading.lastUpdateEpochSeconds() != last.lastUpdateEpochSeconds()) {
            reportedAt = Unknown.is(last.lastUpdateEpochSeconds())
                    ? at.plusSeconds(Math.min(0, reading.lastUpdateEpochSeconds() - at.epochSeconds()))
                    : at;
        }
        last = reading;
    }

    /** With polling off, QEMU keeps the guest's one report from boot time for ever. */
    boolean reporting(Moment now, int pollSeconds) {
        return pollSeconds > 0
                && reportedAt != null
                && now.secondsSince(reportedAt) <= MOST_MISSED_REPORTS * pollSeconds + SLACK_SECONDS;
    }

    /** {@code rssBytes} is the kernel's figure, or {@link Unknown} to use libvirt's last. */
    MemoryReading at(Moment now, Domain domain, long rssBytes) {
        return new MemoryReading(
                domain.info().memoryBytes(),
                Unknown.is(rssBytes) ? last.rssBytes() : rssBytes,
                last.lastUpdateEpochSeconds(),
                reporting(now, domain.definition().memoryPollSeconds()) ? last.guest() : MemoryReading.Guest.UNKNOWN);
    }
}
