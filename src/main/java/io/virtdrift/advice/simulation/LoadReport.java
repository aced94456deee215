package io.virtdrift.advice.simulation;

import io.virtdrift.advice.Situation;
import io.virtdrift.detect.burst.BurstState;
import java.util.Arrays;

/** What the agents say of one interval, which is all that a policy may know of the VMs. */
public final class LoadReport {
    private final double[] busyRatios;
    private final double[] weightRatios;
    private final BurstState arrivals;

    LoadReport(double[] busyRatios, double[] weightRatios, BurstState arrivals) {
        this.busyRatios = busyRatios;
        this.weightRatios = weightRatios;
        this.arrivals = arrivals;
    }

    /** Stands in until the first report arrives. */
    static LoadReport idle(int nodes) {
        double[] weightRatios = new double[nodes];
        Arrays.fill(weightRatios, 1);
        return new LoadReport(new double[nodes], weightRatios, BurstState.NONE);
    }

    public boolean bursting() {
        return arrivals.bursting();
    }

    public Situation situation() {
        double[] vcpus = new double[nodes()];
        Arrays.setAll(vcpus, Scenario::vcpus);
        return Situation.of(arrivals.index(), nodes(), vcpus, busyRatios, weightRatios);
    }

    public int nodes() {
        return busyRatios.length;
    }

    double busyRatio(int node) {
        return busyRatios[node];
    }

    double weightRatio(int node) {
        return weightRatios[node];
    }
}
