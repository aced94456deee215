package io.virtdrift.advice.simulation.requests;

import java.util.Arrays;

/** What the agents say of one interval, which is all that a policy may know of the VMs. */
final class LoadReport {
    private final double[] busyRatios;
    private final double[] weightRatios;

    LoadReport(double[] busyRatios, double[] weightRatios) {
        this.busyRatios = busyRatios;
        this.weightRatios = weightRatios;
    }

    /** Stands in until the first report arrives. */
    static LoadReport idle(int nodes) {
        double[] weightRatios = new double[nodes];
        Arrays.fill(weightRatios, 1);
        return new LoadReport(new double[nodes], weightRatios);
    }

    int nodes() {
        return busyRatios.length;
    }

    double busyRatio(int node) {
        return busyRatios[node];
    }

    double weightRatio(int node) {
        return weightRatios[node];
    }
}
