package io.virtdrift.burst;

/** The rate of a stream outside its bursts, and how far it wanders by chance. Rates are arrivals per second. */
final class CalmLevel {
    private static final int LAGS = 5;
    private static final int MEAN_MEMORY_BINS = 60;
    private static final int SPREAD_MEMORY_BINS = 240;
    private static final int DRIFT_BINS = 600;
    private static final double CLIP_DEVIATIONS = 4;

    /** A spread taken from n bins is widened by 1 + this/n, because it may be too small by chance. */
    private static final double DOUBT_BINS = 10;

    private final double[] residuals = new double[LAGS + 1];
    private final double[] autocovariances = new double[LAGS + 1];
    private final double leastDeviation;
    private int bins;
    private double mean;

    CalmLevel(double leastDeviation) {
        this.leastDeviation = leastDeviation;
    }

    /** Learns from a calm bin. Outliers are clipped once there is a spread to judge them by. */
    void learn(double rate, boolean clip) {
        bins = Math.min(bins + 1, SPREAD_MEMORY_BINS);
        if (bins == 1) {
            mean = rate;
            return;
        }
        double limit = clip ? CLIP_DEVIATIONS * binDeviation() : Double.POSITIVE_INFINITY;
        double residual = Math.max(-limit, Math.min(limit, rate - mean));
        mean += residual / Math.min(bins, MEAN_MEMORY_BINS);
        System.arraycopy(residuals, 0, residuals, 1, LAGS);
        residuals[0] = residual;
        for (int lag = 0; lag <= LAGS; lag++) {
            autocovariances[lag] += (residual * residuals[lag] - autocovariances[lag]) / (bins - 1);
        }
    }

    /** Follows a burst slowly, so that a rate which lasts becomes the calm one. */
    void driftTowards(double rate) {
        mean += (rate - mean) / DRIFT_BINS;
    }

    int bins() {
        return bins;
    }

    double mean() {
        return mean;
    }

    /** The standard deviation of one bin. */
    double binDeviation() {
        return deviation(autocovariances[0]);
    }

    /** The deviation per bin of a sum of bins: the square root of the mean times the calm index of dispersion. */
    double sumDeviation() {
        double variance = autocovariances[0];
        for (int lag = 1; lag <= LAGS; lag++) {
            variance += 2 * (1 - lag / (LAGS + 1.0)) * autocovariances[lag];
        }
        return deviation(Math.max(variance, autocovariances[0]));
    }

    private double deviation(double variance) {
        return Math.max(Math.sqrt(variance) * (1 + DOUBT_BINS / bins), Math.max(0.01 * mean, leastDeviation));
    }
}
