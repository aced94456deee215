package io.virtdrift.report;

import io.virtdrift.detect.burst.BurstState;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Advice for whoever places work on the fleet's hosts.
 *
 * @param burstCandidates K in a burst; like {@code calmCandidates}, within 1..N
 * @param arrivals the VM starts that decide which K is in force: the fleet's if known, else this host's
 * @param hostWeightRatio the share of its usual work that this host should be given
 * @param obstacle why this host should take no VM; null if it can
 * @param vmStarts the VMs that have started here or migrated in, since the daemon started
 */
public record Hints(
        int burstCandidates,
        int calmCandidates,
        BurstState arrivals,
        boolean arrivalsFromFleet,
        Fleet fleet,
        double hostWeightRatio,
        @Nullable Obstacle obstacle,
        long vmStarts) {
    public enum Obstacle {
        DRAINED,
        LIBVIRT,
        MEMORY,
        TROUBLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean hostAvailable() {
        return obstacle == null;
    }

    /** The network's inputs, from Prometheus or else from the settings. The ratios may be NaN. */
    public record Fleet(boolean fromPrometheus, int nodes, int available, double loadRatio, double slowedRatio) {}

    /** The K in force. */
    public int candidates() {
        return arrivals.bursting() ? burstCandidates : calmCandidates;
    }
}
