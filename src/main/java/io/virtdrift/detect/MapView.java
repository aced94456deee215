package io.virtdrift.detect;

/** A picture of a map: how much of its VM's time each neuron has won. Immutable. */
public final class MapView {
    public static final MapView EMPTY = new MapView(0, new float[0]);

    private final int side;
    private final float[] visits;

    /** Takes over {@code visits}, which holds {@code side * side} weights row by row, in any unit. */
    public MapView(int side, float[] visits) {
        this.side = side;
        this.visits = visits;
    }

    public int side() {
        return side;
    }

    public float visits(int neuron) {
        return visits[neuron];
    }
}
