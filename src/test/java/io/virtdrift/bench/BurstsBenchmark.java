package io.virtdrift.bench;

import io.virtdrift.advice.simulation.Counts;
import io.virtdrift.cli.trace.TraceOptions;
import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.KnownBursts;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/** The burst detector beside a plain threshold: {@code bin/bench bursts [TRACES_FOLDER]}. */
public final class BurstsBenchmark {
    private static final int MINUTE = 60;
    private static final int BINS = 200_000;

    /** In the World Cup trace, only matches bring this many requests in a minute. */
    private static final double MATCH_REQUESTS = 40_000;

    private static final int PEAK_RADIUS_BINS = 60;

    private BurstsBenchmark() {}

    public static void main(String[] arguments) {
        System.out.println("source, detector: F1, false starts per 1,000 bins, bins to see a start");
        for (KnownBursts source : KnownBursts.values()) {
            print(source + ", 1 s bins", source.score(KnownBursts.bursting(1), BINS, 2));
            print(source + ", 1 min bins", source.score(KnownBursts.bursting(MINUTE), BINS, 2));
            print(source + ", 1.3 x baseline", source.score(aboveBaseline(), BINS, 2));
        }
        if (arguments.length > 0) {
            Counts counts = new TraceOptions().counts(Path.of(arguments[0], "worldcup98.csv"));
            flagMatches(
                    IntStream.range(0, counts.size()).mapToDouble(counts::at).toArray());
        }
    }

    private static DoublePredicate aboveBaseline() {
        double[] baseline = {Double.NaN};
        return count -> {
            boolean above = count > 1.3 * baseline[0];
            baseline[0] = Double.isNaN(baseline[0]) ? count : baseline[0] + (count - baseline[0]) / (above ? 600 : 60);
            return above;
        };
    }

    private static void flagMatches(double[] counts) {
        BurstDetector detector = BurstDetector.forRequests(MINUTE);
        int peaks = 0;
        int flagged = 0;
        for (int bin = 0; bin < counts.length; bin++) {
            detector.observe(counts[bin], MINUTE);
            double highest = Arrays.stream(
                            counts,
                            Math.max(0, bin - PEAK_RADIUS_BINS),
                            Math.min(counts.length, bin + PEAK_RADIUS_BINS + 1))
                    .max()
                    .orElseThrow();
            if (counts[bin] >= MATCH_REQUESTS && counts[bin] == highest) {
                peaks++;
                flagged += detector.state().bursting() ? 1 : 0;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "World Cup: %d of %d peaks flagged, in %d bursts that cover %.0f%% of the bins%n",
                flagged,
                peaks,
                detector.state().bursts(),
                100 * detector.state().burstSeconds() / MINUTE / counts.length);
    }

    private static void print(String name, KnownBursts.Score score) {
        System.out.printf(
                Locale.ROOT,
                "%-32s %.3f %7.2f %6.2f%n",
                name,
                score.f1(),
                score.falseStartsPerThousand(),
                score.startBins());
    }
}
