package io.virtdrift.advice.simulation.requests;

import java.util.function.IntToLongFunction;

/** A tournament tree, which finds the node with the least key in logarithmic time. Ties go to the earlier node. */
final class MinTree {
    private static final int NODE_BITS = 14;

    private final long[] tree;
    private final int nodes;

    /** All keys start at 0. */
    MinTree(int nodes) {
        this.nodes = nodes;
        tree = new long[2 * nodes];
        setAll(node -> 0);
    }

    int least() {
        return (int) tree[1] & ((1 << NODE_BITS) - 1);
    }

    long key(int node) {
        return tree[nodes + node] >> NODE_BITS;
    }

    void add(int node, long change) {
        int place = nodes + node;
        long winner = tree[place] + (change << NODE_BITS);
        for (; place > 1; place >>= 1) {
            tree[place] = winner;
            // The lesser of two without a branch, which the processor would guess wrong half of the time.
            long lead = tree[place ^ 1] - winner;
            winner += lead & (lead >> (Long.SIZE - 1));
        }
        tree[1] = winner;
    }

    /** {@code keys} may read a node's old key. */
    void setAll(IntToLongFunction keys) {
        for (int node = 0; node < nodes; node++) {
            tree[nodes + node] = (keys.applyAsLong(node) << NODE_BITS) | node;
        }
        for (int place = nodes - 1; place >= 1; place--) {
            tree[place] = Math.min(tree[2 * place], tree[2 * place + 1]);
        }
    }
}
