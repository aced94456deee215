package io.virtdrift.advice.simulation.requests;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Draws two VMs with odds by vCPUs, and takes the one that the latest report shows less busy for its speed. */
final class TwoChoices implements Dispatcher {
    private static final int LOT_BITS = 20;

    private final int[] nodeOfVcpu;
    private final double[] costs;

    TwoChoices(int nodes) {
        nodeOfVcpu = IntStream.range(0, nodes)
                .flatMap(node -> IntStream.range(0, Scenario.vcpus(node)).map(vcpu -> node))
                .toArray();
        costs = new double[nodes];
    }

    @Override
    public void govern(LoadReport report) {
        Arrays.setAll(costs, node -> (report.busyRatio(node) + 1) / report.weightRatio(node));
    }

    @Override
    public int choose(double now, long lots) {
        int first = draw(lots >>> LOT_BITS);
        int second = draw(lots & ((1 << LOT_BITS) - 1));
        return costs[second] < costs[first] ? second : first;
    }

    private int draw(long lot) {
        return nodeOfVcpu[(int) ((lot * nodeOfVcpu.length) >>> LOT_BITS)];
    }
}
