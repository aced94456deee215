package io.virtdrift.advice.simulation.requests;

import java.util.Arrays;

/** The round-robin weights that each kind of policy derives from a report. */
final class Weighting {
    private static final int WEIGHT_PER_VCPU = 32;

    private Weighting() {}

    static int[] byVcpus(LoadReport report) {
        int[] weights = new int[report.nodes()];
        Arrays.setAll(weights, node -> WEIGHT_PER_VCPU * Scenario.vcpus(node));
        return weights;
    }

    static int[] byHint(LoadReport report) {
        int[] weights = new int[report.nodes()];
        Arrays.setAll(weights, node ->
                (int) Math.max(1, Math.round(WEIGHT_PER_VCPU * Scenario.vcpus(node) * report.weightRatio(node))));
        return weights;
    }
}
