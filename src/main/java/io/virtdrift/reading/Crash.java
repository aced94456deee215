package io.virtdrift.reading;

import java.time.Duration;

/** The end of a VM's run, where that was no shutdown. */
public record Crash(long epochMillis, Cause cause) {
    /** How long it counts as trouble, if nothing ends it sooner. */
    public static final long SHOWN_MILLIS = Duration.ofDays(1).toMillis();

    public enum Cause {
        /** Its QEMU died, or nothing says that the guest was to blame. */
        QEMU,
        /** The guest panicked, or its watchdog paused it. */
        GUEST,
        /** It was found crashed, and has never been seen to run, so it may be months old. */
        UNKNOWN,
        /** It needs no look: an operator has accepted it, or a migration failed and the VM runs on at its source. */
        DISMISSED
    }

    public boolean isTroubleAt(Moment now) {
        return cause != Cause.DISMISSED && now.epochMillis() - epochMillis < SHOWN_MILLIS;
    }

    public Crash dismissed() {
        return new Crash(epochMillis, Cause.DISMISSED);
    }
}
