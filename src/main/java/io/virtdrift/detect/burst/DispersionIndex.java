package io.virtdrift.detect.burst;

/**
 * The index of dispersion of counts, I = mean x SCV x (1 + 2 sum of rho_k), with a fading memory.
 *
 * <p>With lag k weighted by 1 - k/(L+1), the variance times that sum equals L+1 times the variance of a moving mean of
 * L+1 bins. Computing it in that form needs no table of autocovariances, and cannot go negative.
 */
public final class DispersionIndex {
    private final float[] recent;
    private final Moments movingMeans;
    private long bins;

    /** Covers lags 1 to {@code lags}, and forgets with a time constant of {@code memoryBins}. */
    public DispersionIndex(int lags, int memoryBins) {
        recent = new float[lags + 1];
        movingMeans = new Moments(memoryBins);
    }

    public void observe(double count) {
        recent[(int) (bins++ % recent.length)] = (float) count;
        if (bins >= recent.length) {
            double sum = 0;
            for (float one : recent) {
                sum += one;
            }
            movingMeans.add(sum / recent.length);
        }
    }

    /** I, in the unit of the counts: 1 for Poisson arrivals, 0 for none, and NaN until the lags are filled twice. */
    public double index() {
        return perMean(recent.length * movingMeans.variance());
    }

    /** J, which is I divided by the mean count, and so has no unit. */
    public double unitFreeIndex() {
        return perMean(index());
    }

    private double perMean(double value) {
        if (bins < 2L * recent.length) {
            return Double.NaN;
        }
        // J grows without bound as the last arrival fades from memory; by then the stream is simply silent.
        boolean silent = movingMeans.mean() * movingMeans.memory() < 0.01;
        return silent ? 0 : value / movingMeans.mean();
    }
}
