package io.virtdrift.detect.burst;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoublePredicate;

/** Synthetic sources whose bursts are known. Calm lasts 200 bins on average, and a burst 60. */
public enum KnownBursts {
    POISSON(100, 1.5, 0, 0, 0),
    FEW_ARRIVALS(5, 4, 0, 0, 0),
    SMALL_RISE(10_000, 1.3, 0.02, 0, 0),
    OVERDISPERSED(500, 3, 0.25, 0, 0),
    CORRELATED(1000, 2.5, 0.12, 0.8, 0),
    SLOW_WAVE(300, 2, 0.05, 0, 0.4);

    private static final int WAVE_BINS = 7200;

    private final double calmRate;
    private final double burstFactor;
    private final double logNoise;
    private final double correlation;
    private final double waveDepth;

    KnownBursts(double calmRate, double burstFactor, double logNoise, double correlation, double waveDepth) {
        this.calmRate = calmRate;
        this.burstFactor = burstFactor;
        this.logNoise = logNoise;
        this.correlation = correlation;
        this.waveDepth = waveDepth;
    }

    /** {@code startBins} is the mean count of a burst's bins up to the first that is flagged, so at best 1. */
    public record Score(double f1, double falseStartsPerThousand, double startBins) {}

    /** Scores a detector, which says after each count whether there is a burst. */
    public Score score(DoublePredicate detector, int bins, long seed) {
        Random random = new Random(seed);
        boolean[] truth = schedule(bins, random);
        boolean[] flagged = new boolean[bins];
        double noise = 0;
        for (int bin = 0; bin < bins; bin++) {
            noise = correlation * noise + Math.sqrt(1 - correlation * correlation) * random.nextGaussian();
            double wave = 1 + waveDepth * Math.sin(2 * Math.PI * bin / WAVE_BINS);
            double rate = calmRate * wave * Math.exp(logNoise * noise) * (truth[bin] ? burstFactor : 1);
            flagged[bin] = detector.test(poisson(rate, random));
        }
        return compare(truth, flagged);
    }

    public static DoublePredicate bursting(double binSeconds) {
        BurstDetector detector = BurstDetector.forRequests(binSeconds);
        return count -> {
            detector.observe(count, binSeconds);
            return detector.state().bursting();
        };
    }

    /** Exact for small means; above 200 the normal approximation is as good. */
    static double poisson(double mean, Random random) {
        if (mean > 200) {
            return Math.rint(mean + Math.sqrt(mean) * random.nextGaussian());
        }
        double limit = Math.exp(-mean);
        int count = 0;
        for (double product = random.nextDouble(); product > limit; product *= random.nextDouble()) {
            count++;
        }
        return count;
    }

    private static boolean[] schedule(int bins, Random random) {
        boolean[] truth = new boolean[bins];
        for (int start = 100; start < bins; ) {
            int end = Math.min(bins, start + 10 + (int) (-50 * Math.log(1 - random.nextDouble())));
            Arrays.fill(truth, start, end, true);
            start = end + 20 + (int) (-180 * Math.log(1 - random.nextDouble()));
        }
        return truth;
    }

    private static Score compare(boolean[] truth, boolean[] flagged) {
        double hits = 0;
        double errors = 0;
        double falseStarts = 0;
        double bursts = 0;
        double waitedBins = 0;
        boolean waiting = false;
        for (int bin = 1; bin < truth.length; bin++) {
            hits += truth[bin] && flagged[bin] ? 1 : 0;
            errors += truth[bin] != flagged[bin] ? 1 : 0;
            falseStarts += flagged[bin] && !flagged[bin - 1] && !truth[bin] ? 1 : 0;
            boolean starts = truth[bin] && !truth[bin - 1];
            bursts += starts ? 1 : 0;
            waiting = truth[bin] && (waiting || starts);
            waitedBins += waiting ? 1 : 0;
            waiting &= !flagged[bin];
        }
        return new Score(2 * hits / (2 * hits + errors), 1000 * falseStarts / truth.length, waitedBins / bursts);
    }
}
