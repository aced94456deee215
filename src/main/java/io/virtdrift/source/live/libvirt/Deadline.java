package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Silence;
import org.jspecify.annotations.Nullable;

/**
 * The wait for one VM's sample, and whose fault it is when that is late. A VM is blamed only on evidence, because a pause
 * of libvirtd or of this process makes every VM late at once.
 */
final class Deadline {
    /** An answer is collected at the tick after its question, which is no delay of the VM's. */
    private static final double COLLECTION_SECONDS = 1;

    /** A longer tick is a pause of our own. */
    private static final double MOST_TICK_SECONDS = 1.5;

    /** One list may have been on its way back when libvirtd stopped. */
    private static final int LISTS_THAT_CLEAR_LIBVIRT = 2;

    private final double timeoutSeconds;
    private @Nullable Moment tickedAt;
    private double waitedSeconds;
    private double refusedSeconds;
    private @Nullable Moment clearedAt;
    private int lists;

    Deadline(double timeoutSeconds) {
        this.timeoutSeconds = timeoutSeconds;
    }

    /**
     * Called each tick while the sample is due.
     *
     * @param refused the kernel or libvirt says that QEMU would not answer
     * @param calling a call is under way in libvirtd
     * @param listedAt when libvirtd was asked for the last list that it gave
     */
    void tick(Moment now, boolean refused, boolean calling, @Nullable Moment listedAt) {
        double seconds = tickedAt == null ? 0 : Math.min(MOST_TICK_SECONDS, now.secondsSince(tickedAt));
        tickedAt = now;
        waitedSeconds += seconds;
        refusedSeconds = refused ? refusedSeconds + seconds : 0;
        if (!calling) {
            clearedAt = null;
            lists = 0;
        } else if (clearedAt == null) {
            clearedAt = now;
        } else if (listedAt != null && listedAt.secondsSince(clearedAt) >= 0) {
            clearedAt = now;
            lists++;
        }
    }

    /** Whether a new list would help to tell a silent QEMU from a silent libvirtd. */
    boolean wantsList() {
        return clearedAt != null && lists < LISTS_THAT_CLEAR_LIBVIRT;
    }

    Silence silence() {
        if (waitedSeconds <= timeoutSeconds + COLLECTION_SECONDS) {
            return Silence.NONE;
        }
        return refusedSeconds >= timeoutSeconds || lists >= LISTS_THAT_CLEAR_LIBVIRT ? Silence.QEMU : Silence.LIBVIRT;
    }
}
