package io.virtdrift.anomaly;

import java.util.Arrays;

/** A square grid of neurons, each a point in the space of the metrics. A NaN coordinate is skipped everywhere. */
final class SelfOrganizingMap {
    private final int side;
    /** Metric by metric, so that the JIT can vectorise the loops over neurons. */
    private final float[][] weights;

    private final float[] scratch;

    SelfOrganizingMap(int side, int metrics) {
        this.side = side;
        this.weights = new float[metrics][side * side];
        this.scratch = new float[side * side];
    }

    float weight(int metric, int neuron) {
        return weights[metric][neuron];
    }

    void set(int metric, int neuron, double value) {
        weights[metric][neuron] = (float) value;
    }

    /** The neuron with the least distance to the sample, each metric's difference being multiplied by its factor. */
    int nearest(double[] sample, double[] factors) {
        float[] distances = scratch;
        Arrays.fill(distances, 0);
        for (int metric = 0; metric < weights.length; metric++) {
            if (!Double.isNaN(sample[metric])) {
                float[] row = weights[metric];
                float value = (float) sample[metric];
                float factor = (float) factors[metric];
                for (int neuron = 0; neuron < distances.length; neuron++) {
                    float difference = (value - row[neuron]) * factor;
                    distances[neuron] += difference * difference;
                }
            }
        }
        int winner = 0;
        for (int neuron = 1; neuron < distances.length; neuron++) {
            if (distances[neuron] < distances[winner]) {
                winner = neuron;
            }
        }
        return winner;
    }

    /** Moves each neuron towards the sample by {@code rate} times a Gaussian of its grid distance to the winner. */
    double pull(double[] sample, int winner, double rate, double sigma) {
        double moved = 0;
        for (int neuron = 0; neuron < scratch.length; neuron++) {
            int down = neuron / side - winner / side;
            int across = neuron % side - winner % side;
            double exponent = (down * down + across * across) / (2 * sigma * sigma);
            if (exponent > 9) {
                continue;
            }
            double share = rate * Math.exp(-exponent);
            double squared = 0;
            for (int metric = 0; metric < weights.length; metric++) {
                if (!Double.isNaN(sample[metric])) {
                    double step = share * (sample[metric] - weights[metric][neuron]);
                    weights[metric][neuron] += (float) step;
                    squared += step * step;
                }
            }
            moved += Math.sqrt(squared);
        }
        return moved / scratch.length;
    }

    void keep(Archive archive) {
        archive.perMetric("map.weights", weights);
    }
}
