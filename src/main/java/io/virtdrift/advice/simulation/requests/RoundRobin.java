package io.virtdrift.advice.simulation.requests;

import java.util.Arrays;
import java.util.function.Function;

/** Smooth weighted round robin. As in HAProxy, each VM's next turn is 1/weight after its last, and the earliest goes. */
final class RoundRobin implements Dispatcher {
    private static final int ROUND = 1 << 24;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Function<LoadReport, int[]> weighting;
    private final MinTree turns;
    private final int[] strides;
    private long lastTurn;

    RoundRobin(int nodes, Function<LoadReport, int[]> weighting) {
        this.weighting = weighting;
        turns = new MinTree(nodes);
        strides = new int[nodes];
        Arrays.fill(strides, ROUND);
        // Staggered first turns keep VMs of equal weight from always coming in a clump.
        turns.setAll(node -> (long) (ROUND * (node * GOLDEN_RATIO % 1)));
    }

    @Override
    public void govern(LoadReport report) {
        int[] weights = weighting.apply(report);
        // Each VM keeps the share of its wait that it has left.
        turns.setAll(node -> {
            double left = (double) (turns.key(node) - lastTurn) / strides[node];
            strides[node] = ROUND / weights[node];
            return (long) (left * strides[node]);
        });
        lastTurn = 0;
    }

    @Override
    public int choose(double now, long lots) {
        int node = turns.least();
        lastTurn = turns.key(node);
        turns.add(node, strides[node]);
        return node;
    }
}
