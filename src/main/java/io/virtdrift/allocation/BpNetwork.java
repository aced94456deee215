package io.virtdrift.allocation;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * A sigmoid network with one hidden layer, which learns by back-propagation (BP).
 *
 * <p>Each neuron is a row: one weight for each input, and then its threshold, which is subtracted.
 */
public final class BpNetwork {
    private final double[][] hidden;
    private final double[][] output;

    /** Copies the rows. Throws {@link IllegalArgumentException} unless they fit together and are finite. */
    public BpNetwork(double[][] hidden, double[][] output) {
        if (hidden.length == 0 || output.length == 0) {
            throw new IllegalArgumentException("a layer is empty");
        }
        this.hidden = checkedCopy(hidden, hidden[0].length);
        this.output = checkedCopy(output, hidden.length + 1);
    }

    /** Starts every weight and threshold between -1 and 1. */
    public static BpNetwork random(int inputs, int hidden, int outputs, RandomGenerator random) {
        return new BpNetwork(randomLayer(hidden, inputs, random), randomLayer(outputs, hidden, random));
    }

    public int inputs() {
        return hidden[0].length - 1;
    }

    public double[][] hiddenLayer() {
        return checkedCopy(hidden, hidden[0].length);
    }

    public double[][] outputLayer() {
        return checkedCopy(output, hidden.length + 1);
    }

    /** The outputs, each between 0 and 1. */
    public double[] answer(double[] inputs) {
        return activate(output, activate(hidden, inputs));
    }

    /** One step down the gradient of half the squared error, which it returns as it was before the step. */
    public double learn(double[] inputs, double[] targets, double rate) {
        double[] errors = answer(inputs);
        double squares = 0;
        for (int neuron = 0; neuron < errors.length; neuron++) {
            errors[neuron] -= targets[neuron];
            squares += errors[neuron] * errors[neuron];
        }
        descend(inputs, errors, rate);
        return squares / 2;
    }

    /** One step down the gradient of any cost, given its slope with respect to each output. */
    public void descend(double[] inputs, double[] costSlopes, double rate) {
        double[] middle = activate(hidden, inputs);
        double[] answers = activate(output, middle);
        double[] middleSlopes = new double[hidden.length];
        for (int neuron = 0; neuron < output.length; neuron++) {
            double delta = costSlopes[neuron] * answers[neuron] * (1 - answers[neuron]);
            for (int source = 0; source < hidden.length; source++) {
                middleSlopes[source] += delta * output[neuron][source];
            }
            adjust(output[neuron], middle, rate * delta);
        }
        for (int neuron = 0; neuron < hidden.length; neuron++) {
            adjust(hidden[neuron], inputs, rate * middleSlopes[neuron] * middle[neuron] * (1 - middle[neuron]));
        }
    }

    private static void adjust(double[] neuron, double[] inputs, double step) {
        for (int source = 0; source < inputs.length; source++) {
            neuron[source] -= step * inputs[source];
        }
        // The threshold is subtracted going forward, so it moves the other way.
        neuron[inputs.length] += step;
    }

    private static double[] activate(double[][] layer, double[] inputs) {
        double[] outputs = new double[layer.length];
        for (int neuron = 0; neuron < layer.length; neuron++) {
            double sum = -layer[neuron][inputs.length];
            for (int source = 0; source < inputs.length; source++) {
                sum += layer[neuron][source] * inputs[source];
            }
            // StrictMath gives the same bits on every machine, which makes training reproducible.
            outputs[neuron] = 1 / (1 + StrictMath.exp(-sum));
        }
        return outputs;
    }

    private static double[][] randomLayer(int neurons, int inputs, RandomGenerator random) {
        double[][] layer = new double[neurons][inputs + 1];
        for (double[] neuron : layer) {
            Arrays.setAll(neuron, source -> 2 * random.nextDouble() - 1);
        }
        return layer;
    }

    private static double[][] checkedCopy(double[][] layer, int width) {
        double[][] copy = new double[layer.length][];
        for (int neuron = 0; neuron < layer.length; neuron++) {
            if (layer[neuron].length != width) {
                throw new IllegalArgumentException("a neuron has " + layer[neuron].length + " numbers, not " + width);
            }
            if (!Arrays.stream(layer[neuron]).allMatch(weight -> Math.abs(weight) < 1e6)) {
                throw new IllegalArgumentException("a weight is not a number between -1e6 and 1e6");
            }
            copy[neuron] = layer[neuron].clone();
        }
        return copy;
    }
}
