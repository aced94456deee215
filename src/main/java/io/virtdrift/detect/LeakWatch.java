package io.virtdrift.detect;

import java.util.Arrays;

/**
 * Sees memory climbing towards full, over anything from half a minute to ten days. A model that adapts cannot, for
 * it follows the climb. A climb is no leak while it stays within what memory has twice come back from.
 */
final class LeakWatch {
    private static final int TRENDS = 16;
    private static final double SHORTEST_PERIOD_SECONDS = 5;
    private static final double LEAST_RISE = 0.1;
    private static final double LEAST_STEADINESS = 0.5;
    /** The share of what is still free that the climb must have used: the further off full is, the longer we wait. */
    private static final double LEAST_RISE_PER_FREE = 0.6;
    /** Once there is a leak, this share of each demand is enough to keep it. */
    private static final double KEEPING_SHARE = 0.4;
    /** A fall this deep ends a climb. */
    private static final double RELEASE = 0.1;
    /** A climb that got this far ran out of memory, and excuses no other. */
    private static final double EXHAUSTED = 0.95;

    private static final double PEAK_MARGIN = 0.05;
    private static final double PEAK_FADE_PER_DAY = 0.003;

    /** A few missing readings do not end a leak. */
    private static final double MOST_BLIND_MINUTES = 10;

    private final Trend[] trends = new Trend[TRENDS];
    private double used;
    private double blindMinutes;
    private double unseenSeconds;
    private double peak;
    private double trough = 1;
    private double highestPeak;
    private double secondPeak;
    private double secondsLeft = Double.NaN;

    LeakWatch() {
        Arrays.setAll(trends, trend -> new Trend(Math.scalb(SHORTEST_PERIOD_SECONDS, trend)));
    }

    /** @param usedRatio NaN if missing */
    void observe(double usedRatio, SampleClock pace) {
        if (!(usedRatio >= 0 && usedRatio <= 1)) {
            blindMinutes += pace.minutes();
            secondsLeft = blindMinutes > MOST_BLIND_MINUTES ? Double.NaN : secondsLeft;
            unseenSeconds = blindMinutes > MOST_BLIND_MINUTES ? 0 : unseenSeconds + pace.seconds();
            return;
        }
        double seconds = unseenSeconds + pace.seconds();
        blindMinutes = 0;
        unseenSeconds = 0;
        used = usedRatio;
        followPeaks(seconds);
        double demand = isLeaking() ? KEEPING_SHARE : 1;
        boolean beyondUsual = isLeaking() || used > secondPeak + PEAK_MARGIN;
        double leastRise = demand * Math.max(LEAST_RISE, LEAST_RISE_PER_FREE * (1 - used));
        double steadiest = demand * LEAST_STEADINESS;
        secondsLeft = Double.NaN;
        for (Trend trend : trends) {
            trend.add(used, seconds);
            if (beyondUsual && trend.rise() >= leastRise && trend.steadiness() >= steadiest) {
                steadiest = trend.steadiness();
                secondsLeft = (1 - used) / trend.slopePerSecond();
            }
        }
    }

    private void followPeaks(double seconds) {
        double fade = PEAK_FADE_PER_DAY * seconds / SampleClock.DAY_SECONDS;
        highestPeak = Math.max(0, highestPeak - fade);
        secondPeak = Math.max(0, secondPeak - fade);
        trough = Math.min(trough, used);
        peak = used > trough + RELEASE ? Math.max(peak, used) : peak;
        if (used < peak - RELEASE) {
            if (peak < EXHAUSTED) {
                secondPeak = Math.max(secondPeak, Math.min(highestPeak, peak));
                highestPeak = Math.max(highestPeak, peak);
            }
            if (used < peak - 2 * RELEASE || isLeaking()) {
                forgetClimb();
            }
            peak = 0;
            trough = used;
        }
    }

    /** After a restart memory fills up again to where it was, which is no leak unless it was one before. */
    void expectRefill() {
        if (!isLeaking() && used < EXHAUSTED) {
            highestPeak = Math.max(highestPeak, used);
            // A host is often emptied before its reboot.
            secondPeak = highestPeak;
        }
        peak = 0;
        trough = 1;
        forgetClimb();
    }

    /** Expresses the past in the present size of memory, so that a balloon's pages are no climb. */
    void rescale(double factor) {
        used *= factor;
        peak *= factor;
        trough = Math.min(1, trough * factor);
        highestPeak *= factor;
        secondPeak *= factor;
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
        peak = archive.number("leak.peak", peak);
        trough = archive.number("leak.trough", trough);
        highestPeak = archive.number("leak.highest-peak", highestPeak);
        secondPeak = archive.number("leak.second-peak", secondPeak);
        secondsLeft = archive.number("leak.seconds-left", secondsLeft);
    }
}
