package io.virtdrift.detect.burst;

import org.jspecify.annotations.Nullable;

/**
 * Finds where the bursts in a stream of arrivals start and end, and measures its index of dispersion.
 *
 * <p>The index alone marks a burst's edges and not its plateau. So the decision is a pair of cumulative sums (CUSUM),
 * scaled by the dispersion of the calm periods: one gathers evidence of a start, the other of an end. Evidence is in
 * standard deviations.
 */
public final class BurstDetector {
    private static final int INDEX_LAGS = 30;
    private static final int INDEX_MEMORY_BINS = 300;
    private static final double START_EVIDENCE = 5;
    private static final double END_EVIDENCE = 2;

    /** On an idle stream one bin gives at most this, so that a lone scrape or log-in is no burst. */
    private static final double MOST_IDLE_EVIDENCE = 0.6 * START_EVIDENCE;

    /** A lull, at under half the calm rate, becomes the calm rate after this many bins. So may a burst. */
    private static final int LEAST_BINS_TO_ACCEPT = 30;

    /** A lull at under this share of the calm rate is an outage. */
    private static final double OUTAGE_SHARE = 0.2;

    /** An outage is remembered for this many times as long as the rate before it had lasted, and for a day at most. */
    private static final double OUTAGE_MEMORY = 2;

    private static final double LONGEST_OUTAGE_SECONDS = 86_400;

    private final DispersionIndex dispersion = new DispersionIndex(INDEX_LAGS, INDEX_MEMORY_BINS);
    private final double idleRate;
    private final Horizon horizon;
    private CalmLevel calm;

    /** The level of the present burst or lull, in case it lasts. */
    private @Nullable Spell spell;

    /** The calm level before the present outage. */
    private @Nullable CalmLevel beforeOutage;

    private double outageSecondsLeft;
    private boolean bursting;
    private double evidence;
    private double burstRate;
    private double rate = Double.NaN;
    private long bursts;
    private double burstSeconds;

    private static final class Spell {
        final CalmLevel level;
        int bins;
        double seconds;

        Spell(CalmLevel level) {
            this.level = level;
        }
    }

    private BurstDetector(double idleRate, double binSeconds) {
        horizon = Horizon.of(binSeconds);
        this.idleRate = idleRate;
        calm = newLevel();
    }

    /** For a network port. ARP, NTP and typing in a shell stay below 100 packets a second, which is no burst. */
    public static BurstDetector forPackets(double binSeconds) {
        return new BurstDetector(100, binSeconds);
    }

    /** For requests, of which more than 4 in a bin may be a burst. */
    public static BurstDetector forRequests(double binSeconds) {
        return new BurstDetector(4 / binSeconds, binSeconds);
    }

    /** Takes the arrivals of one bin. A count that is negative or not finite is missing, and changes nothing. */
    public void observe(double count, double seconds) {
        if (!(count >= 0 && seconds > 0 && Float.isFinite((float) (count / seconds + count + seconds)))) {
            return;
        }
        rate = count / seconds;
        // Rounding the bin's length keeps the sampling loop's jitter out of the index.
        dispersion.observe(seconds < 0.5 ? count : rate * Math.rint(seconds));
        returnFromOutage(seconds);
        if (!calm.ready()) {
            calm.learn(rate, seconds);
            return;
        }
        if (bursting) {
            watchForEnd(seconds);
        } else {
            watchForStart(seconds);
        }
        followSpell(seconds);
        if (bursting) {
            burstSeconds += seconds;
        }
    }

    public BurstState state() {
        return new BurstState(
                dispersion.index(), dispersion.unitFreeIndex(), bursting, bursts, burstSeconds, rate, calm.mean());
    }

    private void watchForStart(double seconds) {
        double excess = (rate - calmCeiling()) / calm.sumDeviation();
        boolean leapsFromIdle = calm.mean() < idleRate && excess > MOST_IDLE_EVIDENCE;
        evidence = Math.max(0, evidence + (leapsFromIdle ? MOST_IDLE_EVIDENCE : excess));
        if (evidence > START_EVIDENCE) {
            switchTo(true);
            bursts++;
            burstRate = rate;
        } else if (!leapsFromIdle && !isBelow(OUTAGE_SHARE)) {
            calm.learn(rate, seconds);
        }
    }

    private void watchForEnd(double seconds) {
        double boundary = Math.max(calmCeiling(), calm.mean() + 0.3 * (burstRate - calm.mean()));
        evidence = Math.max(0, evidence + (boundary - rate) / calm.binDeviation());
        calm.driftTowards(rate, seconds);
        burstRate += 0.2 * (rate - burstRate);
        if (evidence > END_EVIDENCE) {
            switchTo(false);
        }
    }

    /** Without this a lasting rise would be a burst for ever, and a lasting fall would hide the next burst. */
    private void followSpell(double seconds) {
        if (!bursting && !isBelow(0.5)) {
            spell = null;
            return;
        }
        if (spell == null) {
            spell = new Spell(newLevel());
        }
        spell.level.learn(rate, seconds);
        spell.bins++;
        spell.seconds += seconds;
        if (spell.bins >= LEAST_BINS_TO_ACCEPT && (!bursting || spell.seconds >= horizon.longestBurst())) {
            if (spell.level.mean() < OUTAGE_SHARE * calm.mean() && beforeOutage == null) {
                beforeOutage = calm;
                outageSecondsLeft = Math.min(LONGEST_OUTAGE_SECONDS, OUTAGE_MEMORY * calm.learnedSeconds());
            }
            calm = spell.level;
            switchTo(false);
        }
    }

    private boolean isBelow(double shareOfCalm) {
        return rate < shareOfCalm * calm.mean() && calm.mean() > idleRate;
    }

    /** Traffic that is back at half of what it was is judged as it was before. */
    private void returnFromOutage(double seconds) {
        outageSecondsLeft -= seconds;
        if (beforeOutage != null && outageSecondsLeft < 0) {
            beforeOutage = null;
        } else if (beforeOutage != null && rate >= beforeOutage.mean() / 2) {
            calm = beforeOutage;
            beforeOutage = null;
            switchTo(false);
        }
    }

    private void switchTo(boolean burst) {
        bursting = burst;
        evidence = 0;
        spell = null;
    }

    /** The highest rate that is no evidence of a burst. */
    private double calmCeiling() {
        return Math.max(idleRate, calm.mean() + Math.max(0.8 * calm.sumDeviation(), calm.mean() / 10));
    }

    private CalmLevel newLevel() {
        return new CalmLevel(idleRate / 4, horizon);
    }
}
