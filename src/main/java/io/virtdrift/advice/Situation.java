package io.virtdrift.advice;

import java.util.Arrays;

/**
 * What the choice of K rests on.
 *
 * @param index the arrivals' index of dispersion; NaN is taken as 1, that of Poisson arrivals
 * @param nodes Nt, all hosts
 * @param available N, those that can take work
 * @param loadRatio the busy share of their CPUs, or NaN
 * @param slowedRatio the share of them whose weight is below {@link #SLOWED_BELOW_WEIGHT}, or NaN
 */
public record Situation(double index, int nodes, int available, double loadRatio, double slowedRatio) {
    /** conf/prometheus/fleet.rules.yml has the same figure. */
    public static final double SLOWED_BELOW_WEIGHT = 0.8;

    public static final int PAPER_INPUTS = 3;
    public static final int INFORMED_INPUTS = 5;

    /** Inputs level off at the edges of what training covers, so that the network never has to extrapolate. */
    private static final double LARGEST_INDEX = 20_000;

    private static final double LARGEST_FLEET = 128;

    /** From each available node's figures, as the recording rules compute it. */
    public static Situation of(double index, int nodes, double[] cpus, double[] busyRatios, double[] weightRatios) {
        double allCpus = 0;
        double busyCpus = 0;
        double slowed = 0;
        for (int node = 0; node < cpus.length; node++) {
            allCpus += cpus[node];
            busyCpus += cpus[node] * busyRatios[node];
            slowed += weightRatios[node] < SLOWED_BELOW_WEIGHT ? 1 : 0;
        }
        return new Situation(index, nodes, cpus.length, busyCpus / allCpus, slowed / cpus.length);
    }

    /** Whether the fleet's load and slowed share are both known. */
    public boolean informed() {
        return !Double.isNaN(loadRatio) && !Double.isNaN(slowedRatio);
    }

    /** The same situation with only the paper's three inputs known. */
    public Situation uninformed() {
        return new Situation(index, nodes, available, Double.NaN, Double.NaN);
    }

    /**
     * The network's inputs: I, Nt and N from -1 to 1, and then load and slowed share if they are known. Those two
     * matter most, so they are spread wider, around their usual values of a half and a quarter.
     */
    public double[] inputs() {
        double[] all = {
            logScaled(Double.isNaN(index) ? 2 : 1 + index, LARGEST_INDEX),
            logScaled(nodes, LARGEST_FLEET),
            logScaled(available, LARGEST_FLEET),
            2 * centred(loadRatio),
            3 * centred(slowedRatio) + 1.5
        };
        return informed() ? all : Arrays.copyOf(all, PAPER_INPUTS);
    }

    private static double logScaled(double value, double largest) {
        return centred(StrictMath.log(Math.max(1, value)) / StrictMath.log(largest));
    }

    private static double centred(double ratio) {
        return 2 * Math.max(0, Math.min(1, ratio)) - 1;
    }
}
