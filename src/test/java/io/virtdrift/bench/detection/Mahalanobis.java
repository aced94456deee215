package io.virtdrift.bench.detection;

/** The smoothed distance from a moving mean, in the metric of a moving covariance. */
final class Mahalanobis {
    private static final double MEMORY_ROWS = 5000;
    private static final int ROWS_PER_FACTORING = 50;
    /** Added to each variance, so that constant metrics can be inverted. It suits metrics scaled to 0..1. */
    private static final double RIDGE = 1e-4;

    private static final double SMOOTHING = 0.3;

    private final double[] mean;
    private final double[][] covariance;
    /** The covariance's Cholesky factor. */
    private final double[][] lower;

    private long rows;
    private double score;

    Mahalanobis(int metrics) {
        mean = new double[metrics];
        covariance = new double[metrics][metrics];
        lower = new double[metrics][metrics];
    }

    double observe(double[] values) {
        if (rows++ % ROWS_PER_FACTORING == 0) {
            factor();
        }
        double share = 1 / Math.min((double) rows, MEMORY_ROWS);
        double[] offset = new double[mean.length];
        double[] whitened = new double[mean.length];
        for (int i = 0; i < mean.length; i++) {
            offset[i] = values[i] - mean[i];
            whitened[i] = (offset[i] - dot(lower[i], whitened, i)) / lower[i][i];
            mean[i] += share * offset[i];
            for (int j = 0; j <= i; j++) {
                covariance[i][j] = (1 - share) * (covariance[i][j] + share * offset[i] * offset[j]);
            }
        }
        score += SMOOTHING * (Math.sqrt(dot(whitened, whitened, mean.length)) - score);
        return score;
    }

    private void factor() {
        for (int i = 0; i < mean.length; i++) {
            for (int j = 0; j <= i; j++) {
                double rest = covariance[i][j] - dot(lower[i], lower[j], j);
                lower[i][j] = i == j ? Math.sqrt(Math.max(rest, 0) + RIDGE) : rest / lower[j][j];
            }
        }
    }

    private static double dot(double[] one, double[] other, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }
}
