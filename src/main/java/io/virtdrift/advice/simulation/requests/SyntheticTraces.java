package io.virtdrift.advice.simulation.requests;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Made-up traffic of several shapes. */
public final class SyntheticTraces {
    private static final int SHAPES = 4;

    private SyntheticTraces() {}

    public static List<Window> oneOfEachShape(SplittableRandom random) {
        return IntStream.range(0, SHAPES)
                .mapToObj(shape -> window(shape, random))
                .toList();
    }

    /** Every shape lies under lognormal noise. */
    private static Window window(int shape, SplittableRandom random) {
        double[] rates = switch (shape) {
            case 0 -> plateaus(random);
            case 1 -> surge(random);
            case 2 -> spikes(random);
            default -> wandering(random);
        };
        double noise = random.nextDouble(0.02, 0.35);
        Arrays.setAll(rates, bin -> rates[bin] * StrictMath.exp(noise * normal(random)));
        return Window.of(rates).orElseThrow();
    }

    /** A calm rate and a high one in turn, for 60 and 20 bins on average. */
    private static double[] plateaus(SplittableRandom random) {
        double calm = random.nextDouble(0.1, 0.8);
        double[] rates = new double[Window.BINS];
        boolean high = false;
        for (int bin = 0; bin < rates.length; bin++) {
            high ^= random.nextDouble() < (high ? 1 / 20.0 : 1 / 60.0);
            rates[bin] = high ? 1 : calm;
        }
        return rates;
    }

    /** A crowd that gathers and leaves. */
    private static double[] surge(SplittableRandom random) {
        double calm = random.nextDouble(0.05, 0.6);
        double peakBin = random.nextDouble(120, 280);
        double widthBins = random.nextDouble(15, 90);
        return IntStream.range(0, Window.BINS)
                .mapToDouble(bin -> (bin - peakBin) / widthBins)
                .map(distance -> calm + (1 - calm) * StrictMath.exp(-distance * distance / 2))
                .toArray();
    }

    /** Sudden jumps of up to ten times the calm rate, which die away. */
    private static double[] spikes(SplittableRandom random) {
        double persistence = random.nextDouble(0.3, 0.9);
        double[] rates = new double[Window.BINS];
        double excess = 0;
        for (int bin = 0; bin < rates.length; bin++) {
            excess = persistence * excess + (random.nextDouble() < 1 / 90.0 ? random.nextDouble(1, 9) : 0);
            rates[bin] = 1 + excess;
        }
        return rates;
    }

    /** A rate whose logarithm is an AR(1) process. */
    private static double[] wandering(SplittableRandom random) {
        double step = random.nextDouble(0.01, 0.12);
        double[] rates = new double[Window.BINS];
        double level = 0;
        for (int bin = 0; bin < rates.length; bin++) {
            level = 0.97 * level + step * normal(random);
            rates[bin] = StrictMath.exp(level);
        }
        return rates;
    }

    /** {@link Random}'s algorithm is fixed by its specification, so every JDK gives the same traces. */
    private static double normal(SplittableRandom random) {
        return new Random(random.nextLong()).nextGaussian();
    }
}
