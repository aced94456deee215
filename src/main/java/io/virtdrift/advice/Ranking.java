package io.virtdrift.advice;

import java.util.Arrays;

/** Orders nodes by how soon each would serve new work. The simulator and {@code pick} share it. */
public final class Ranking {
    /** Keeps the cost of a node that got no CPU at all finite. */
    private static final double LEAST_WEIGHT = 0.01;

    private Ranking() {}

    /** The busy CPUs with one more job, over the CPUs that the node really gets. Lower is better. */
    public static double cost(double cpus, double busyRatio, double weightRatio) {
        return (busyRatio * cpus + 1) / capacity(cpus, weightRatio);
    }

    /** The CPUs that a node really gets. */
    public static double capacity(double cpus, double weightRatio) {
        return cpus * Math.max(LEAST_WEIGHT, weightRatio);
    }

    /** The positions of the {@code count} lowest costs, best first. Of equal costs, the earlier comes first. */
    public static int[] best(double[] costs, int count) {
        long[] keys = new long[costs.length];
        for (int node = 0; node < keys.length; node++) {
            // Positive floats sort as their bits do, so one primitive sort carries the position along.
            keys[node] = ((long) Float.floatToIntBits((float) costs[node]) << Integer.SIZE) | node;
        }
        Arrays.sort(keys);
        int[] best = new int[count];
        for (int rank = 0; rank < count; rank++) {
            best[rank] = (int) keys[rank];
        }
        return best;
    }
}
