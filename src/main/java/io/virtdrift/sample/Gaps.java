package io.virtdrift.sample;

/** When a wait for the next sample is a gap: a time of which nothing is known, and across which nothing carries on. */
public final class Gaps {
    /** Longer than a restart of the daemon or of libvirtd, and than most migrations. */
    public static final double LEAST_SECONDS = 900;

    private static final double LEAST_MISSED_SAMPLES = 5;

    private Gaps() {}

    /** {@code usualSeconds} is what the sample before covered; 0 if that is unknown. */
    public static boolean isGap(double seconds, double usualSeconds) {
        return seconds > Math.max(LEAST_SECONDS, LEAST_MISSED_SAMPLES * usualSeconds);
    }
}
