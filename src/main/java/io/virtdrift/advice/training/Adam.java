package io.virtdrift.advice.training;

import io.virtdrift.advice.BpNetwork;

/** Gradient descent that scales each weight's step by the usual size of its slope, which suits noisy experiments. */
final class Adam {
    private static final double MOMENTUM = 0.7;
    private static final double SIZE_MEMORY = 0.97;

    private final BpNetwork network;
    private final double[] slopes;
    private final double[] squares;

    /** The part of {@link #squares} that rests on steps really taken. */
    private double filled;

    Adam(BpNetwork network) {
        this.network = network;
        slopes = new double[network.size()];
        squares = new double[network.size()];
    }

    void descend(double[] gradient, double rate) {
        filled += (1 - SIZE_MEMORY) * (1 - filled);
        double[] direction = new double[gradient.length];
        for (int weight = 0; weight < gradient.length; weight++) {
            slopes[weight] += (1 - MOMENTUM) * (gradient[weight] - slopes[weight]);
            squares[weight] += (1 - SIZE_MEMORY) * (gradient[weight] * gradient[weight] - squares[weight]);
            direction[weight] = slopes[weight] / (Math.sqrt(squares[weight] / filled) + 1e-12);
        }
        network.move(direction, -rate);
    }
}
