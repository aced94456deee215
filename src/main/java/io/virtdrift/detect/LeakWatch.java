package io.virtdrift.detect;

import java.util.Arrays;

/**
 * Sees memory climbing towards full, over anything from half a minute to ten days. A model that adapts cannot, for
 * it follows the climb. A climb is no leak while it stays within what memory has twice come back from.
 */
final class LeakWatch {
    private static final int TRENDS = 16;
    private static final double SHORTEST_PERIOD_SECONDS = 5;
    private final Tuning.LeakRules rules;

    private final Trend[] trends = new Trend[TRENDS];
    private final MemoryPeaks peaks;

    /** Of the smoothed use. A spike excuses a quick climb, but not one that takes hours. */
    private final MemoryPeaks lastingPeaks;

    private double used;
    private double blindMinutes;
    private double unseenSeconds;
    private double smoothed = Double.NaN;
    private double secondsLeft = Double.NaN;

    LeakWatch(Tuning.LeakRules rules) {
        this.rules = rules;
        peaks = new MemoryPeaks(rules);
        lastingPeaks = new MemoryPeaks(rules);
        Arrays.setAll(trends, trend -> new Trend(Math.scalb(SHORTEST_PERIOD_SECONDS, trend)));
    }

    /** @param usedRatio NaN if missing */
    void observe(double usedRatio, double sampleSeconds) {
        if (!(usedRatio >= 0 && usedRatio <= 1)) {
            blindMinutes += sampleSeconds / 60;
            secondsLeft = 60 * blindMinutes > rules.blind() ? Double.NaN : secondsLeft;
            unseenSeconds = 60 * blindMinutes > rules.blind() ? 0 : unseenSeconds + sampleSeconds;
            return;
        }
        double seconds = unseenSeconds + sampleSeconds;
        blindMinutes = 0;
        unseenSeconds = 0;
        used = usedRatio;
        followPeaks(seconds);
        double demand = isLeaking() ? rules.keepingShare() : 1;
        boolean beyondPeaks = isLeaking() || peaks.areExceededBy(used);
        boolean beyondLasting = beyondPeaks || lastingPeaks.areExceededBy(smoothed);
        double leastRise = demand * Math.max(rules.leastRise(), rules.leastRisePerFree() * (1 - used));
        double steadiest = demand * rules.leastSteadiness();
        secondsLeft = Double.NaN;
        for (Trend trend : trends) {
            trend.add(used, seconds);
            if ((trend.periodSeconds() > rules.smoothing() ? beyondLasting : beyondPeaks)
                    && trend.rise() >= leastRise
                    && trend.steadiness() >= steadiest) {
                steadiest = trend.steadiness();
                secondsLeft = (1 - used) / trend.slopePerSecond();
            }
        }
    }

    private void followPeaks(double seconds) {
        smoothed =
                Double.isNaN(smoothed) ? used : smoothed + Math.min(1, seconds / rules.smoothing()) * (used - smoothed);
        lastingPeaks.follow(smoothed, seconds);
        double fall = peaks.follow(used, seconds);
        if (fall > (isLeaking() ? 0 : 2 * rules.release())) {
            forgetClimb();
        }
    }

    /** After a restart memory fills up again to where it was, which is no leak unless it was one before. */
    void expectRefill() {
        double known = isLeaking() ? Double.NaN : used;
        peaks.restart(known);
        lastingPeaks.restart(known);
        smoothed = Double.NaN;
        forgetClimb();
    }

    /** Ends a leak, if there is one. Its climb excuses no later one. */
    void dismiss() {
        if (isLeaking()) {
            expectRefill();
        }
    }

    /** Expresses the past in the present size of memory, so that a balloon's pages are no climb. */
    void rescale(double factor) {
        used *= factor;
        smoothed *= factor;
        peaks.rescale(factor);
        lastingPeaks.rescale(factor);
        for (Trend trend : trends) {
            trend.rescale(factor);
        }
    }

    private void forgetClimb() {
        secondsLeft = Double.NaN;
        for (Trend trend : trends) {
            trend.clear();
        }
    }

    boolean isLeaking() {
        return !Double.isNaN(secondsLeft);
    }

    /** NaN unless memory is leaking. */
    double secondsLeft() {
        return secondsLeft;
    }

    void keep(Archive archive) {
        for (int trend = 0; trend < TRENDS; trend++) {
            trends[trend].keep(archive, "leak.trend-" + trend);
        }
        used = archive.number("leak.used", used);
        blindMinutes = archive.number("leak.blind-minutes", blindMinutes);
        unseenSeconds = archive.number("leak.unseen-seconds", unseenSeconds);
        peaks.keep(archive, "leak");
        lastingPeaks.keep(archive, "leak.lasting");
        smoothed = archive.number("leak.smoothed", smoothed);
        secondsLeft = archive.number("leak.seconds-left", secondsLeft);
    }

    /** For a model that kept only one kind of peak, under the first kind's name. */
    void takePeaksAsLasting(Archive archive) {
        lastingPeaks.keep(archive, "leak");
    }
}
