package io.virtdrift.detect.burst;

/** A mean and variance that weigh all values alike at first, and then forget at the rate 1/memory. */
final class Moments {
    private final int memory;
    private int values;
    private double mean;
    private double variance;

    Moments(int memory) {
        this.memory = memory;
    }

    void add(double value) {
        values = Math.min(values + 1, memory);
        double step = (value - mean) / values;
        variance = (1 - 1.0 / values) * (variance + step * (value - mean));
        mean += step;
    }

    int memory() {
        return memory;
    }

    double mean() {
        return mean;
    }

    double variance() {
        return variance;
    }
}
