package io.virtdrift.detect;

import java.util.Arrays;

/** Says when a store that fills steadily, over anything from half a minute to three days, will be full. */
public final class FillForecast {
    private static final int TRENDS = 14;
    private static final double SHORTEST_PERIOD_SECONDS = 5;
    private static final double LEAST_STEADINESS = 0.5;

    /** So a forecast reaches at most four times as far as the climb has lasted, and the copy of an image raises none. */
    private static final double LEAST_RISE_PER_FREE = 0.25;

    /** Freeing this share of the store ends a climb. */
    private static final double RELEASE_RATIO = 0.02;

    private final Trend[] trends = new Trend[TRENDS];
    private double peakRatio;

    public FillForecast() {
        Arrays.setAll(trends, trend -> new Trend(Math.scalb(SHORTEST_PERIOD_SECONDS, trend)));
    }

    /** Takes a reading that is {@code seconds} after the last, and returns the seconds left; NaN without a climb. */
    public double observe(double usedRatio, double seconds) {
        boolean released = usedRatio < peakRatio - RELEASE_RATIO;
        peakRatio = released ? usedRatio : Math.max(peakRatio, usedRatio);
        double steadiest = LEAST_STEADINESS;
        double secondsLeft = Double.NaN;
        for (Trend trend : trends) {
            if (released) {
                trend.clear();
            }
            trend.add(usedRatio, seconds);
            if (trend.rise() > LEAST_RISE_PER_FREE * (1 - usedRatio) && trend.steadiness() >= steadiest) {
                steadiest = trend.steadiness();
                secondsLeft = (1 - usedRatio) / trend.slopePerSecond();
            }
        }
        return secondsLeft;
    }
}
