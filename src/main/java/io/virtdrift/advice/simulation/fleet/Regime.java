package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.simulation.Counts;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How VMs come and go.
 *
 * @param loadRatio the busy share of the fleet's CPUs, on average
 * @param residentShare the part of that from VMs that were there all along, and stay
 * @param lifetimeHours the mean for the others
 * @param shape gives the rate of starts in each minute of a run, relative to their mean
 */
public record Regime(
        double loadRatio, double residentShare, double lifetimeHours, Function<SplittableRandom, double[]> shape) {
    public static final int MINUTES = 3 * 24 * 60;

    /** The standard comparison. Training draws bursts of its own. */
    public static final List<Regime> STANDARD = List.of(
            new Regime(0.55, 0, 12, bursts(0.5, 180, 8)),
            new Regime(0.6, 0.5, 6, bursts(0.6, 120, 6)),
            new Regime(0.6, 0.3, 24, bursts(0.5, 600, 20)),
            new Regime(0.65, 0.5, 8, bursts(0.15, 60, 5)));

    /** The sizes of bursts, relative to their mean. */
    private static final double[] BURST_SIZES = {0.3, 0.8, 1.9};

    /** Bursts at random times, which bring {@code share} of all starts. */
    public static Function<SplittableRandom, double[]> bursts(double share, double meanGapMinutes, int minutes) {
        return random -> {
            double[] rates = new double[MINUTES];
            Arrays.fill(rates, 1 - share);
            for (double start = meanGapMinutes * random.nextDouble();
                    start < MINUTES;
                    start += meanGapMinutes * random.nextDouble(0.3, 1.7)) {
                double rate = share * meanGapMinutes / minutes * BURST_SIZES[random.nextInt(BURST_SIZES.length)];
                for (int minute = (int) start; minute < Math.min(MINUTES, (int) start + minutes); minute++) {
                    rates[minute] += rate;
                }
            }
            return rates;
        };
    }

    /** Any stretch of those bins of a trace, each taken for a minute. It starts over if they are too few. */
    public static Function<SplittableRandom, double[]> stretchOf(Counts trace, int fromBin, int toBin) {
        return random -> {
            int bins = toBin - fromBin;
            int first = random.nextInt(bins);
            double[] counts = IntStream.range(0, MINUTES)
                    .mapToDouble(minute -> trace.at(fromBin + (first + minute) % bins))
                    .toArray();
            double mean = Arrays.stream(counts).average().orElseThrow();
            return Arrays.stream(counts)
                    .map(count -> mean > 0 ? count / mean : 0)
                    .toArray();
        };
    }
}
