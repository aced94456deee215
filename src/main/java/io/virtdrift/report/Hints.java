package io.virtdrift.report;

import io.virtdrift.detect.burst.BurstState;

/**
 * Advice for whoever places work on the fleet's hosts.
 *
 * @param burstCandidates K in a burst; like {@code calmCandidates}, within 1..N
 * @param arrivals the stream that decides which K is in force: the fleet's if configured, else this host's
 * @param hostWeightRatio the share of its usual work that this host should be given
 * @param hostAvailable whether this host can take another VM
 */
public record Hints(
        int burstCandidates,
        int calmCandidates,
        BurstState arrivals,
        boolean arrivalsFromFleet,
        Fleet fleet,
        double hostWeightRatio,
        boolean hostAvailable) {

    /** The network's inputs, from Prometheus or else from the settings. The ratios may be NaN. */
    public record Fleet(boolean fromPrometheus, int nodes, int available, double loadRatio, double slowedRatio) {}

    /** The K in force. */
    public int candidates() {
        return arrivals.bursting() ? burstCandidates : calmCandidates;
    }
}
