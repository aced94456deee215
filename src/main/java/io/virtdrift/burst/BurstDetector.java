package io.virtdrift.burst;

import io.virtdrift.model.BurstState;

/**
 * Finds where the bursts in a stream of arrivals start and end, and measures its index of dispersion.
 *
 * <p>The index alone marks a burst's edges and not its plateau. So the decision is a pair of cumulative sums (CUSUM),
 * scaled by the dispersion of the calm periods: one gathers evidence of a start, the other of an end.
 */
public final class BurstDetector {
    private static final int INDEX_LAGS = 20;
    private static final int INDEX_MEMORY_BINS = 300;
    private static final int WARM_UP_BINS = 4;
    private static final double START_EVIDENCE = 6;
    private static final double END_EVIDENCE = 2;

    /** ARP, NTP, a scrape or a keystroke in a shell stay below this many packets a second. */
    private static final double STRAY_PACKETS_PER_SECOND = 100;

    private final DispersionIndex dispersion = new DispersionIndex(INDEX_LAGS, INDEX_MEMORY_BINS);
    private final CalmLevel calm;
    private final double leastExcess;
    private boolean bursting;
    private double evidence;
    private double burstRate;
    private double rate = Double.NaN;
    private long bursts;
    private double burstSeconds;

    private BurstDetector(double leastExcess, double leastDeviation) {
        this.leastExcess = leastExcess;
        calm = new CalmLevel(leastDeviation);
    }

    /** For a network port, where an idle machine's stray packets are no burst. */
    public static BurstDetector forPackets() {
        return new BurstDetector(STRAY_PACKETS_PER_SECOND, STRAY_PACKETS_PER_SECOND / 4);
    }

    /** For requests, of which a few may already be a burst. */
    public static BurstDetector forRequests() {
        return new BurstDetector(1, 1);
    }

    /** Takes the arrivals of one bin. A count that is negative or not finite is missing, and changes nothing. */
    public void observe(double count, double seconds) {
        if (!(count >= 0 && seconds > 0 && Float.isFinite((float) (count / seconds)))) {
            return;
        }
        rate = count / seconds;
        // Rounding the bin's length keeps the sampling loop's jitter out of the index.
        dispersion.observe(rate * Math.max(1, Math.rint(seconds)));
        if (calm.bins() < WARM_UP_BINS) {
            calm.learn(rate, false);
        } else if (bursting) {
            watchForEnd();
        } else {
            watchForStart();
        }
        if (bursting) {
            burstSeconds += seconds;
        }
    }

    public BurstState state() {
        return new BurstState(
                dispersion.index(),
                dispersion.unitFreeIndex(),
                bursting,
                bursts,
                burstSeconds,
                rate,
                calm.bins() == 0 ? Double.NaN : calm.mean());
    }

    private void watchForStart() {
        evidence = Math.max(0, evidence + (rate - calm.mean() - allowance()) / calm.sumDeviation());
        if (evidence > START_EVIDENCE) {
            bursting = true;
            bursts++;
            burstRate = rate;
            evidence = 0;
        } else {
            calm.learn(rate, true);
        }
    }

    private void watchForEnd() {
        double boundary = calm.mean() + Math.max(allowance(), 0.3 * (burstRate - calm.mean()));
        evidence = Math.max(0, evidence + (boundary - rate) / calm.binDeviation());
        calm.driftTowards(rate);
        burstRate += 0.2 * (rate - burstRate);
        if (evidence > END_EVIDENCE) {
            bursting = false;
            evidence = 0;
        }
    }

    /** How far above the calm rate a bin may be, and still count as calm. */
    private double allowance() {
        return Math.max(leastExcess, Math.max(calm.sumDeviation() / 2, calm.mean() / 10));
    }
}
