package io.virtdrift.advice;

import java.util.Arrays;

/**
 * What the choice of K rests on.
 *
 * @param index the index of dispersion of the VM starts in a minute; NaN is taken as 1, that of Poisson arrivals
 * @param nodes Nt, all hosts
 * @param available N, those that can take the VM
 * @param loadRatio the busy share of their CPUs, or NaN
 * @param slowedRatio the share of them whose weight is below {@link #SLOWED_BELOW_WEIGHT}, or NaN
 * @param startsPerMinute of VMs across the fleet, lately; or NaN
 * @param unequalOdds whether the draw among the K favours those with CPU to spare, which makes a wide K cheap
 */
public record Situation(
        double index,
        int nodes,
        int available,
        double loadRatio,
        double slowedRatio,
        double startsPerMinute,
        boolean unequalOdds) {
    /** conf/prometheus/fleet.rules.yml has the same figure. */
    public static final double SLOWED_BELOW_WEIGHT = 0.8;

    public static final int PAPER_INPUTS = 3;
    public static final int INFORMED_INPUTS = 8;

    /** Inputs level off at the edges of what training covers, so that the network never has to extrapolate. */
    private static final double LARGEST_INDEX = 20_000;

    private static final double LARGEST_FLEET = 128;
    private static final double LEAST_PER_HOST = 0.01;

    /** Starts a minute for each host, in the middle of what training covers. They stand in for a rate that is unknown. */
    private static final double USUAL_CALM_STARTS = 0.012;

    private static final double USUAL_BURST_STARTS = 0.25;

    /** For a scheduler that draws with equal odds. */
    public Situation(
            double index, int nodes, int available, double loadRatio, double slowedRatio, double startsPerMinute) {
        this(index, nodes, available, loadRatio, slowedRatio, startsPerMinute, false);
    }

    /** Whether the fleet's load and slowed share are both known. */
    public boolean informed() {
        return !Double.isNaN(loadRatio) && !Double.isNaN(slowedRatio);
    }

    /** The same situation with only the paper's three inputs known. */
    public Situation uninformed() {
        return new Situation(index, nodes, available, Double.NaN, Double.NaN, Double.NaN);
    }

    /** For the K that is not in force, of which the present rate says nothing. */
    Situation withoutStarts() {
        return new Situation(index, nodes, available, loadRatio, slowedRatio, Double.NaN, unequalOdds);
    }

    /** The network's inputs: I, Nt and N from -1 to 1, and then the rest if the load is known, spread wider. */
    public double[] inputs(boolean bursting) {
        double knownIndex = Double.isNaN(index) ? 1 : index;
        double usualStarts = bursting ? USUAL_BURST_STARTS : USUAL_CALM_STARTS;
        double hosts = Math.max(1, available);
        double[] all = {
            logScaled(1 + knownIndex, LARGEST_INDEX),
            logScaled(nodes, LARGEST_FLEET),
            logScaled(available, LARGEST_FLEET),
            2 * centred(loadRatio),
            3 * centred(slowedRatio) + 1.5,
            2
                    * logScaled(
                            (Double.isNaN(startsPerMinute) ? usualStarts : startsPerMinute / hosts) / LEAST_PER_HOST,
                            100),
            2 * logScaled(knownIndex / hosts / LEAST_PER_HOST, 1000),
            unequalOdds ? 2 : -2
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
