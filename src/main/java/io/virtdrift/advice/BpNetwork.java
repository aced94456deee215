package io.virtdrift.advice;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A sigmoid network with one hidden layer, which learns by back-propagation (BP).
 *
 * <p>Each neuron is a row: one weight for each input, and then its threshold, which is subtracted. Gradients and steps
 * list the same numbers in one array, the hidden layer's rows first.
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

    /** The same answers from more inputs, of which it ignores the new ones. */
    public BpNetwork widened(int inputs) {
        double[][] wider = new double[hidden.length][inputs + 1];
        for (int neuron = 0; neuron < hidden.length; neuron++) {
            System.arraycopy(hidden[neuron], 0, wider[neuron], 0, inputs());
            wider[neuron][inputs] = hidden[neuron][inputs()];
        }
        return new BpNetwork(wider, output);
    }

    public int inputs() {
        return hidden[0].length - 1;
    }

    /** How many weights and thresholds it has. */
    public int size() {
        return hidden.length * hidden[0].length + output.length * output[0].length;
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

    /** The published rule: one step down the gradient of half the squared error. Returns that error before the step. */
    public double learn(double[] inputs, double[] targets, double rate) {
        double[] errors = answer(inputs);
        double squares = 0;
        for (int neuron = 0; neuron < errors.length; neuron++) {
            errors[neuron] -= targets[neuron];
            squares += errors[neuron] * errors[neuron];
        }
        move(gradient(inputs, errors), -rate);
        return squares / 2;
    }

    /** Propagates a cost's slope at each output back to each weight and threshold. */
    public double[] gradient(double[] inputs, double[] costSlopes) {
        double[] middle = activate(hidden, inputs);
        double[] answers = activate(output, middle);
        double[] middleSlopes = new double[hidden.length];
        double[] gradient = new double[size()];
        int outputStart = hidden.length * hidden[0].length;
        for (int neuron = 0; neuron < output.length; neuron++) {
            double delta = costSlopes[neuron] * answers[neuron] * (1 - answers[neuron]);
            for (int source = 0; source < hidden.length; source++) {
                middleSlopes[source] += delta * output[neuron][source];
            }
            writeRow(gradient, outputStart + neuron * output[0].length, middle, delta);
        }
        for (int neuron = 0; neuron < hidden.length; neuron++) {
            double delta = middleSlopes[neuron] * middle[neuron] * (1 - middle[neuron]);
            writeRow(gradient, neuron * hidden[0].length, inputs, delta);
        }
        return gradient;
    }

    /** Adds {@code distance} times {@code direction} to the weights and thresholds. */
    public void move(double[] direction, double distance) {
        int position = 0;
        for (double[][] layer : List.of(hidden, output)) {
            for (double[] neuron : layer) {
                for (int source = 0; source < neuron.length; source++) {
                    neuron[source] += distance * direction[position++];
                }
            }
        }
    }

    private static void writeRow(double[] gradient, int start, double[] inputs, double delta) {
        for (int source = 0; source < inputs.length; source++) {
            gradient[start + source] = delta * inputs[source];
        }
        // The threshold is subtracted going forward, so its slope has the other sign.
        gradient[start + inputs.length] = -delta;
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
