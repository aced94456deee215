package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Unknown;
import org.jspecify.annotations.Nullable;

/** Keeps a VM's last memory figures, and withdraws the guest's own once it has stopped reporting. */
final class GuestMemory {
    private static final int MOST_MISSED_REPORTS = 3;

    /** A report's time is rounded to a second, and a busy guest answers late. */
    private static final double SLACK_SECONDS = 5;

    private static final double MOST_STEADY_CHANGE_RATIO = 0.005;

    private MemoryReading last = MemoryReading.UNKNOWN;
    private MemoryReading.Guest guest = MemoryReading.Guest.UNKNOWN;
    private @Nullable Moment readAt;
    private double ageSeconds = Double.NaN;
    private boolean steady;
    private boolean reporting;
    private boolean balloonMoved;

    void accept(MemoryReading reading, Moment at, Domain domain) {
        int pollSeconds = domain.definition().memoryPollSeconds();
        boolean newReport = reading.lastUpdateEpochSeconds() != last.lastUpdateEpochSeconds();
        date(reading, at, newReport);
        // With polling off, QEMU keeps the guest's one report from boot time for ever.
        reporting = pollSeconds > 0 && ageSeconds <= MOST_MISSED_REPORTS * pollSeconds + SLACK_SECONDS;
        balloonMoved =
                (readAt != null && reading.balloonBytes() != last.balloonBytes()) || (balloonMoved && !newReport);
        MemoryReading.Guest before = guest;
        guest = withoutBalloon(reading, domain);
        steady = Math.abs(guest.usedRatio() - before.usedRatio()) < MOST_STEADY_CHANGE_RATIO
                && guest.majorFaults() == before.majorFaults()
                && ageSeconds <= pollSeconds + SLACK_SECONDS;
        last = reading;
        readAt = at;
    }

    /** The wall clock dates a report only if it agrees with what we saw, so that a step of it, or a remote host's, does no harm. */
    private void date(MemoryReading reading, Moment at, boolean newReport) {
        double byWallClock = Math.max(0, at.epochSeconds() - reading.lastUpdateEpochSeconds());
        if (reading.lastUpdateEpochSeconds() <= 0) {
            ageSeconds = Double.NaN;
        } else if (readAt == null) {
            ageSeconds = byWallClock;
        } else if (newReport) {
            ageSeconds = byWallClock <= at.secondsSince(readAt) + 1 ? byWallClock : 0;
        } else {
            ageSeconds += at.secondsSince(readAt);
        }
    }

    /** Linux with {@code autodeflate}, and Windows, go on counting the balloon's pages in their total, as in use. */
    private MemoryReading.Guest withoutBalloon(MemoryReading reading, Domain domain) {
        MemoryReading.Guest reported = reading.guest();
        if (Unknown.is(reading.balloonBytes())
                || !(domain.xml().deflatesOnOom() || reported.availableBytes() > reading.balloonBytes())) {
            return reported;
        }
        // The balloon's size is of now and the report may be from before it moved, so the two cannot be set against
        // each other.
        return reported.withBallooned(
                balloonMoved
                        ? Math.max(0, reported.availableBytes())
                        : Math.max(0, domain.info().maximumMemoryBytes() - reading.balloonBytes()));
    }

    /** Whether the guest's figures were current when they were last read. */
    boolean reporting() {
        return reporting;
    }

    /** Whether it is worth reading at each sample, and not only once a round. */
    boolean moving() {
        return reporting && !steady;
    }

    /** {@code rssBytes} is the kernel's figure, or {@link Unknown} to use libvirt's last. */
    MemoryReading latest(Domain domain, long rssBytes) {
        return new MemoryReading(
                domain.info().memoryBytes(),
                Unknown.is(rssBytes) ? last.rssBytes() : rssBytes,
                last.lastUpdateEpochSeconds(),
                domain.definition().memoryPollSeconds() > 0 ? ageSeconds : Double.NaN,
                reporting ? guest : MemoryReading.Guest.UNKNOWN);
    }
}
