package io.virtdrift.detect;

import java.util.Arrays;

/** Deviations smoothed over a few minutes: one level for each metric, and one for the machine as a whole. */
final class Evidence {
    private static final double WHOLE_RISE_PER_MINUTE = 0.38;
    private static final double WHOLE_FALL_PER_MINUTE = 0.22;
    /** The largest deviation counts for less in the whole, because its metric has an alarm of its own. */
    private static final double LARGEST_DISCOUNT = 0.25;

    private static final double METRIC_PER_MINUTE = 0.22;
    /** Keeps a wild fault from holding the alarm long after its end. */
    private static final double MOST_METRIC_THRESHOLDS = 6;

    private static final double UNREST_MINUTES = 300;

    private final double[] levels;
    private double whole;
    private double unrest;
    private double mean;
    private double largest;

    Evidence(int metrics) {
        levels = new double[metrics];
    }

    void weigh(double[] deviations, Thresholds thresholds, SampleClock pace) {
        double most = MOST_METRIC_THRESHOLDS * thresholds.usualOfMetric();
        double share = pace.share(METRIC_PER_MINUTE);
        double sum = 0;
        int present = 0;
        largest = 0;
        for (int metric = 0; metric < levels.length; metric++) {
            double deviation = 0;
            if (!Double.isNaN(deviations[metric])) {
                deviation = deviations[metric];
                present++;
            }
            sum += deviation;
            largest = deviation > largest ? deviation : largest;
            levels[metric] = Average.toward(levels[metric], deviation < most ? deviation : most, share);
        }
        mean = (sum - LARGEST_DISCOUNT * largest) / Math.max(present, (levels.length + 1) / 2);
        whole = Average.toward(whole, mean, pace.share(mean > whole ? WHOLE_RISE_PER_MINUTE : WHOLE_FALL_PER_MINUTE));
        // It takes many deviations to make unrest, and not one large one.
        unrest = Average.toward(unrest, Math.min(mean, thresholds.usualOfWhole()), pace.minutes() / UNREST_MINUTES);
    }

    double[] levels() {
        return levels;
    }

    double whole() {
        return whole;
    }

    /** The whole's level over the last hours. It keeps the score up between the spikes of an intermittent fault. */
    double unrest() {
        return unrest;
    }

    /** The whole of the latest sample alone. */
    double latestWhole() {
        return mean;
    }

    /** The largest deviation of the latest sample. */
    double largest() {
        return largest;
    }

    void clear() {
        Arrays.fill(levels, 0);
        whole = 0;
    }

    void keep(Archive archive) {
        archive.perMetric("evidence.level", levels);
        whole = archive.number("evidence.whole", whole);
        unrest = archive.number("evidence.unrest", unrest);
    }
}
