package io.virtdrift.sample;

import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmReading;
import org.jspecify.annotations.Nullable;

/** Turns one machine's readings into samples. It is the one place that knows of pauses, reboots, resizes, moves and gaps. */
public final class Sampler<R> {
    /** What a kind of reading says. */
    interface Kind<R> {
        boolean isObstructed(R reading);

        /** Whether its present process began with a live migration, which the guest lived through. */
        boolean migratedIn(R reading);

        Boot boot(R reading);

        /** When its slowest part was read; null if that has yet to be. Each new time makes a sample. */
        @Nullable
        Moment readAt(R reading);

        Sample between(R earlier, R later, Moment at, double seconds);
    }

    /** What one reading gave. After {@code restarted}, the load may look different for no fault of its own. After {@code moved}, it has lived on another host for a while. */
    public record Step(
            boolean restarted, boolean moved, @Nullable Sample sample) {
        private static final Step NOTHING = new Step(false, false, null);
    }

    private final Kind<R> kind;
    private Boot boot = Boot.UNKNOWN;
    private @Nullable R baseline;
    private double latestSeconds;
    private boolean migratedIn;

    private Sampler(Kind<R> kind) {
        this.kind = kind;
    }

    public static Sampler<VmReading> ofVm() {
        return new Sampler<>(new VmFeatures());
    }

    public static Sampler<HostReading> ofHost() {
        return new Sampler<>(new HostFeatures());
    }

    /** No sample spans a time without readings, or one in which the machine was not running freely. */
    public Step next(@Nullable R reading) {
        if (reading == null || kind.isObstructed(reading)) {
            baseline = null;
            return Step.NOTHING;
        }
        Boot now = kind.boot(reading);
        boolean newProcess = now.restartedSince(boot);
        migratedIn = kind.migratedIn(reading);
        boolean restarted = isRestart(now, boot);
        boot = newProcess || restarted ? now : now.orElse(boot);
        R earlier = newProcess || restarted ? null : baseline;
        Moment from = earlier == null ? null : kind.readAt(earlier);
        Moment at = kind.readAt(reading);
        if (earlier == null || from == null || at == null) {
            baseline = reading;
            return new Step(restarted, newProcess && !restarted, null);
        }
        double seconds = at.secondsSince(from);
        if (seconds <= 0) {
            return Step.NOTHING;
        }
        baseline = reading;
        boolean gap = Gaps.isGap(seconds, latestSeconds);
        latestSeconds = seconds;
        return gap ? Step.NOTHING : new Step(false, false, kind.between(earlier, reading, at, seconds));
    }

    /** Whether the latest sample, if any, no longer speaks for the present. */
    public boolean isSuspended() {
        return baseline == null;
    }

    /** Whether it has restarted or been resized since another host, or Prometheus, saw it so. */
    public boolean restartedSince(Boot elsewhere) {
        return isRestart(boot, elsewhere.portable());
    }

    private boolean isRestart(Boot now, Boot earlier) {
        return now.rebootedOrResizedSince(earlier) || (now.restartedSince(earlier) && !migratedIn);
    }

    public Boot boot() {
        return boot;
    }

    /** Goes on from what an earlier run of the daemon last saw. */
    public void resumeFrom(Boot earlier) {
        boot = earlier;
    }
}
