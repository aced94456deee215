package io.virtdrift.detect.burst;

/**
 * The burstiness of a stream of arrivals.
 *
 * @param index the index of dispersion I: 1 for Poisson arrivals; NaN until known
 * @param unitFreeIndex J, which is I divided by the mean count per bin
 * @param bursts how many have started
 * @param burstSeconds the time spent in them
 */
public record BurstState(
        double index,
        double unitFreeIndex,
        boolean bursting,
        long bursts,
        double burstSeconds,
        double arrivalsPerSecond,
        double calmArrivalsPerSecond) {
    public static final BurstState NONE = new BurstState(Double.NaN, Double.NaN, false, 0, 0, Double.NaN, Double.NaN);
}
