package io.virtdrift.advice.training;

import io.virtdrift.advice.simulation.Scenario;
import io.virtdrift.advice.simulation.Window;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** The traffic that the networks are trained on, and other traffic that they are then examined on. */
public final class Curriculum {
    /** Larger fleets cost more to simulate and teach nothing new, since the best K/N has settled by 128 nodes. */
    private static final int[] FLEET_SIZES = {
        2, 3, 4, 5, 6, 7, 8, 10, 12, 12, 14, 16, 16, 16, 16, 16, 16, 16, 16, 18, 20, 24, 24, 32, 48, 128
    };

    private static final int EXAM_NODES = 16;
    static final int EXAM_WINDOWS = 48;

    /** The last third of a trace is held out, and must fill a window. */
    private static final int LEAST_TRACE_BINS = 3 * Window.BINS;

    private final Function<SplittableRandom, Window> lessonWindows;
    private final Function<SplittableRandom, Window> examWindows;

    private Curriculum(
            Function<SplittableRandom, Window> lessonWindows, Function<SplittableRandom, Window> examWindows) {
        this.lessonWindows = lessonWindows;
        this.examWindows = examWindows;
    }

    /** Every window is drawn afresh, so the exam meets none that training saw. */
    public static Curriculum synthetic() {
        return new Curriculum(SyntheticTraces::window, SyntheticTraces::window);
    }

    /** Trains on a trace's first two thirds and examines on its last. A short one is examined on other jobs and neighbours. */
    public static Curriculum of(double[] counts) {
        if (counts.length < LEAST_TRACE_BINS) {
            return new Curriculum(windowsOf(counts, "the trace"), windowsOf(counts, "the trace"));
        }
        int split = counts.length - counts.length / 3;
        return new Curriculum(
                windowsOf(Arrays.copyOfRange(counts, 0, split), "the first two thirds of the trace"),
                windowsOf(Arrays.copyOfRange(counts, split, counts.length), "the last third of the trace"));
    }

    /** Fleets, loads and neighbours vary widely, so that the advice holds beyond the standard comparison. */
    Scenario lesson(SplittableRandom random) {
        double kind = random.nextDouble();
        double noisyShare = kind < 0.2 ? 0 : SyntheticTraces.between(random, 0.1, kind < 0.9 ? 0.4 : 0.9);
        return new Scenario(
                lessonWindows.apply(random),
                FLEET_SIZES[random.nextInt(FLEET_SIZES.length)],
                SyntheticTraces.between(random, 2, 24),
                SyntheticTraces.between(random, 0.4, 0.95),
                noisyShare,
                random.nextLong());
    }

    List<Scenario> exam(double noisyShare, SplittableRandom random) {
        List<Window> windows = Stream.generate(() -> examWindows.apply(random))
                .limit(EXAM_WINDOWS)
                .toList();
        return Scenario.grid(windows, EXAM_NODES, noisyShare, random.nextLong());
    }

    /** Half of the windows lie around the peaks, and the rest anywhere. */
    private static Function<SplittableRandom, Window> windowsOf(double[] counts, String name) {
        List<Window> peaks = Window.aroundPeaks(counts, name);
        return random -> {
            Window peak = peaks.get(random.nextInt(peaks.size()));
            return random.nextBoolean()
                    ? peak
                    : Window.at(counts, random.nextInt(counts.length - Window.BINS + 1))
                            .orElse(peak);
        };
    }
}
