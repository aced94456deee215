package io.virtdrift.detect;

import java.util.Arrays;

/** Each metric's mean, and how widely it ranges: the common measure that lets metrics share one distance. */
final class Spread {
    private static final double MEMORY_MINUTES = 3000;
    /** Without a known floor, a steady metric must move by a share of its mean to matter. */
    private static final double SHARE_OF_MEAN = 0.6;
    /** And one that is mostly zero by a share of the highest that it has lately been. */
    private static final double SHARE_OF_PEAK = 0.05;

    private static final double PEAK_MEMORY_MINUTES = 20_000;
    /** One absurd reading is learned as if it were only this many spreads out, so that it deafens nothing. */
    private static final double FARTHEST_LEARNED = 100;
    /** The variance of a metric that has never been anything but zero. */
    private static final double LEAST_VARIANCE = 1e-18;

    private static final double LOOSENED_MINUTES = 240;
    private static final int SAMPLES_TO_KNOW = 5;

    private final Metrics metrics;
    private final double[] samples;
    private final double[] minutes;
    private final double[] means;
    private final double[] variances;
    private final double[] peaks;

    Spread(Metrics metrics) {
        this.metrics = metrics;
        samples = new double[metrics.count()];
        minutes = new double[metrics.count()];
        means = new double[metrics.count()];
        variances = new double[metrics.count()];
        peaks = new double[metrics.count()];
    }

    /** Whether enough of the metric has been seen to judge it. */
    boolean knows(int metric) {
        return samples[metric] >= SAMPLES_TO_KNOW;
    }

    /** How much of the metric has been learned. */
    double minutes(int metric) {
        return minutes[metric];
    }

    double mean(int metric) {
        return means[metric];
    }

    /** The square of the spread; never zero. */
    double squared(int metric) {
        if (metrics.immaterial(metric) > 0) {
            return variances[metric] + metrics.immaterial(metric);
        }
        double ofMean = SHARE_OF_MEAN * means[metric];
        double ofPeak = SHARE_OF_PEAK * peaks[metric];
        return variances[metric] + ofMean * ofMean + ofPeak * ofPeak + LEAST_VARIANCE;
    }

    /** The value as it is fit to be learned. */
    double tamed(int metric, double value) {
        double deviation = value - means[metric];
        double reachSquared = FARTHEST_LEARNED * FARTHEST_LEARNED * squared(metric);
        return deviation * deviation > reachSquared && peaks[metric] > 0
                ? means[metric] + Math.copySign(Math.sqrt(reachSquared), deviation)
                : value;
    }

    /** A guarded sample counts as one in a full memory, however little has been learned so far. */
    void learn(int metric, double value, double weight, boolean guarded) {
        samples[metric]++;
        minutes[metric] += weight;
        double share = weight / (guarded || minutes[metric] > MEMORY_MINUTES ? MEMORY_MINUTES : minutes[metric]);
        double before = value - means[metric];
        means[metric] = Average.toward(means[metric], value, share);
        variances[metric] = Average.toward(variances[metric], before * (value - means[metric]), share);
        double size = Math.abs(value);
        peaks[metric] = size > peaks[metric]
                ? (peaks[metric] + size) / 2
                : Average.toward(peaks[metric], 0, weight / PEAK_MEMORY_MINUTES);
    }

    /** Lets the next hours count as much as all that came before. */
    void loosen() {
        Arrays.setAll(minutes, metric -> Math.min(minutes[metric], LOOSENED_MINUTES));
    }

    void keep(Archive archive) {
        archive.perMetric("spread.samples", samples);
        archive.perMetric("spread.minutes", minutes);
        archive.perMetric("spread.mean", means);
        archive.perMetric("spread.variance", variances);
        archive.perMetric("spread.peak", peaks);
    }
}
