package io.virtdrift.detect.burst;

/** The rate of a stream outside its bursts, and how far it wanders by chance. Rates are arrivals per second. */
final class CalmLevel {
    private static final int LAGS = 5;

    /** However long the bins are, the mean rests on this many. */
    private static final double LEAST_MEMORY_BINS = 20;

    private static final double TREND_BINS = 100;
    private static final int SPREAD_MEMORY_BINS = 240;
    private static final double CLIP_DEVIATIONS = 4;
    private static final int WARM_UP_BINS = 4;

    /** A spread taken from n bins is widened by 1 + this/n, because it may be too small by chance. */
    private static final double DOUBT_BINS = 10;

    private final double[] residuals = new double[LAGS + 1];
    private final double[] autocovariances = new double[LAGS + 1];
    private final double leastDeviation;
    private final Horizon horizon;
    private int bins;
    private double learnedSeconds;

    /** How far the mean trails a rate that is rising or falling. That is no chance, so the spread leaves it out. */
    private double trailing;

    private double mean = Double.NaN;

    CalmLevel(double leastDeviation, Horizon horizon) {
        this.horizon = horizon;
        this.leastDeviation = leastDeviation;
    }

    /** Learns from a calm bin. Outliers are clipped once there is a spread to judge them by. */
    void learn(double rate, double seconds) {
        double limit = ready() ? CLIP_DEVIATIONS * binDeviation() : Double.POSITIVE_INFINITY;
        learnedSeconds += seconds;
        bins = Math.min(bins + 1, SPREAD_MEMORY_BINS);
        if (bins == 1) {
            mean = rate;
            return;
        }
        double residual = Math.max(-limit, Math.min(limit, rate - mean));
        mean += residual / Math.min(bins, Math.max(LEAST_MEMORY_BINS, horizon.calm() / seconds));
        System.arraycopy(residuals, 0, residuals, 1, LAGS);
        residuals[0] = residual - trailing;
        trailing += residuals[0] / TREND_BINS;
        for (int lag = 0; lag <= LAGS; lag++) {
            autocovariances[lag] += (residuals[0] * residuals[lag] - autocovariances[lag]) / (bins - 1);
        }
    }

    /** Follows a burst slowly, because the calm rate beneath it may be rising too. */
    void driftTowards(double rate, double seconds) {
        mean += Math.min(rate - mean, mean) / Math.max(LEAST_MEMORY_BINS, horizon.drift() / seconds);
    }

    double learnedSeconds() {
        return learnedSeconds;
    }

    boolean ready() {
        return bins >= WARM_UP_BINS;
    }

    /** NaN before the first bin. */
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
