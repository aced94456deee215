package io.virtdrift.detect.burst;

/**
 * The times, in seconds, that tell a burst from a change of the calm rate.
 *
 * @param calm the memory of the calm rate
 * @param drift the time constant with which it follows a burst
 * @param longestBurst one that has lasted this long becomes the calm rate
 */
record Horizon(double calm, double drift, double longestBurst) {
    private static final Horizon OF_SECONDS = new Horizon(60, 900, 1200);

    /** Coarse bins cannot show a burst of seconds, so their bursts are longer ones, such as the crowd of an evening. */
    static Horizon of(double binSeconds) {
        return binSeconds < 2 ? OF_SECONDS : new Horizon(32 * binSeconds, 1500 * binSeconds, 720 * binSeconds);
    }
}
