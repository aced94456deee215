package io.virtdrift.advice.simulation;

import io.virtdrift.advice.Ranking;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToIntFunction;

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
        Arrays.setAll(weights, node -> (int) Math.max(
                1, Math.round(WEIGHT_PER_VCPU * Ranking.capacity(Scenario.vcpus(node), report.weightRatio(node)))));
        return weights;
    }

    /** The best K keep the weights that {@code among} gives them, and the rest get 1. */
    static Function<LoadReport, int[]> topK(ToIntFunction<LoadReport> candidates, Function<LoadReport, int[]> among) {
        return report -> {
            double[] costs = new double[report.nodes()];
            Arrays.setAll(
                    costs,
                    node -> Ranking.cost(Scenario.vcpus(node), report.busyRatio(node), report.weightRatio(node)));
            int[] ranked = Ranking.best(costs, costs.length);
            int[] weights = among.apply(report);
            for (int rank = candidates.applyAsInt(report); rank < ranked.length; rank++) {
                weights[ranked[rank]] = 1;
            }
            return weights;
        };
    }
}
