package io.virtdrift.advice;

/** K, the number of best-ranked nodes to choose among, in a burst and in calm. */
public record Candidates(int burst, int calm) {
    /** The K nearest to a share of the available nodes, and never below 1. */
    public static int ofShare(double share, int available) {
        return (int) Math.max(1, Math.min(available, Math.round(share * available)));
    }

    public int inForce(boolean bursting) {
        return bursting ? burst : calm;
    }
}
