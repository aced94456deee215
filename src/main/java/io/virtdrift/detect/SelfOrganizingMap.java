package io.virtdrift.detect;

import java.util.Arrays;

/** A square grid of neurons, each a point in the space of the metrics. A NaN coordinate is skipped everywhere. */
final class SelfOrganizingMap {
    /** The square of a smaller float may be subnormal, which makes the search for the winner many times slower. */
    private static final double LEAST_WEIGHT = 1e-12;

    private final int side;
    /** Metric by metric, so that the JIT can vectorise the search for the winner. */
    private final float[][] weights;

    private final float[] distances;

    SelfOrganizingMap(int side, int metrics) {
        this.side = side;
        this.weights = new float[metrics][side * side];
        this.distances = new float[side * side];
    }

    float weight(int metric, int neuron) {
        return weights[metric][neuron];
    }

    void set(int metric, int neuron, double value) {
        weights[metric][neuron] = (float) value;
    }

    /** The neuron with the least distance to the sample, each metric's difference being multiplied by its factor. */
    int nearest(double[] sample, double[] factors) {
        Arrays.fill(distances, 0);
        for (int metric = 0; metric < weights.length; metric++) {
            if (!Double.isNaN(sample[metric])) {
                addSquares(distances, weights[metric], (float) sample[metric], (float) factors[metric]);
            }
        }
        int winner = 0;
        float least = distances[0];
        for (int neuron = 1; neuron < distances.length; neuron++) {
            if (distances[neuron] < least) {
                least = distances[neuron];
                winner = neuron;
            }
        }
        return winner;
    }

    private static void addSquares(float[] sums, float[] row, float value, float factor) {
        for (int neuron = 0; neuron < sums.length; neuron++) {
            float difference = (value - row[neuron]) * factor;
            sums[neuron] += difference * difference;
        }
    }

    /** How far a neuron moves towards a sample, from 0 to 1. */
    interface Rate {
        /** Closeness is a Gaussian of the neuron's grid distance to the winner, which itself has 1. */
        double of(int neuron, double closeness);
    }

    /**
     * Moves the winner and its neighbours towards the sample.
     *
     * @param sigma the width of the neighbourhood, in grid steps
     * @param leastCloseness neurons that are less close stay where they are
     * @return the mean over all neurons of the distance moved
     */
    double pull(double[] sample, int winner, double sigma, double leastCloseness, Rate rate) {
        double width = 2 * sigma * sigma;
        double reachSquared = -width * Math.log(leastCloseness);
        int reach = (int) Math.min(side, Math.sqrt(reachSquared));
        int winnerRow = winner / side;
        int winnerColumn = winner % side;
        double moved = 0;
        for (int row = Math.max(0, winnerRow - reach); row <= Math.min(side - 1, winnerRow + reach); row++) {
            int last = Math.min(side - 1, winnerColumn + reach);
            for (int column = Math.max(0, winnerColumn - reach); column <= last; column++) {
                int squared = (row - winnerRow) * (row - winnerRow) + (column - winnerColumn) * (column - winnerColumn);
                if (squared <= reachSquared) {
                    int neuron = row * side + column;
                    moved += move(neuron, sample, rate.of(neuron, Math.exp(-squared / width)));
                }
            }
        }
        return moved / distances.length;
    }

    private double move(int neuron, double[] sample, double share) {
        double squared = 0;
        for (int metric = 0; metric < weights.length; metric++) {
            if (!Double.isNaN(sample[metric])) {
                double before = weights[metric][neuron];
                double after = before + share * (sample[metric] - before);
                weights[metric][neuron] = Math.abs(after) < LEAST_WEIGHT ? 0 : (float) after;
                squared += (after - before) * (after - before);
            }
        }
        return Math.sqrt(squared);
    }
}
