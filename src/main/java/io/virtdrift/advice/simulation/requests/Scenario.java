package io.virtdrift.advice.simulation.requests;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * One run's parameters. Time is in mean job sizes.
 *
 * @param intervalLength T, the time from one report to the next
 * @param peakLoad U, the window's peak rate as a share of all vCPUs
 * @param noisyShare the share of the time that a VM has a noisy neighbour
 */
public record Scenario(Window window, int nodes, double intervalLength, double peakLoad, double noisyShare, long seed) {
    public static final int MOST_NODES = 10_000;
    public static final double USUAL_NOISY_SHARE = 0.25;

    private static final double[] INTERVAL_LENGTHS = {2, 20};
    private static final double[] PEAK_LOADS = {0.5, 0.7, 0.9};

    /** The standard comparison: each window at T of 2 and 20, and at U of 0.5, 0.7 and 0.9. */
    public static List<Scenario> grid(List<Window> windows, int nodes, double noisyShare, long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Scenario> grid = new ArrayList<>();
        for (Window window : windows) {
            for (double intervalLength : INTERVAL_LENGTHS) {
                for (double peakLoad : PEAK_LOADS) {
                    grid.add(new Scenario(window, nodes, intervalLength, peakLoad, noisyShare, seeds.nextLong()));
                }
            }
        }
        return grid;
    }

    /** VMs have 1, 2, 4 and 8 vCPUs in turn. */
    static int vcpus(int node) {
        return 1 << (node & 3);
    }

    int totalVcpus() {
        return IntStream.range(0, nodes).map(Scenario::vcpus).sum();
    }
}
