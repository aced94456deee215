package io.virtdrift.model;

import java.util.Arrays;

/** A VM's recent samples, oldest first, for the status page. Immutable. */
public final class History {
    /** An hour at the default interval. */
    public static final int CAPACITY = 240;

    public static final History EMPTY = new History(new int[0]);

    private static final int TIME = 0;
    private static final int SCORE = 1;
    private static final int THRESHOLD = 2;
    private static final int MARKS = 3;
    private static final int WIDTH = 4;
    private static final int ANOMALOUS = 1;
    private static final int BURSTING = 2;
    private static final int FLAG_BITS = 2;

    /** Packed, because a host holds one of these for each of up to thousands of VMs. */
    private final int[] cells;

    private History(int[] cells) {
        this.cells = cells;
    }

    public History plus(Moment at, Assessment assessment, boolean bursting) {
        int from = size() == CAPACITY ? WIDTH : 0;
        int[] next = Arrays.copyOfRange(cells, from, cells.length + WIDTH);
        int last = next.length - WIDTH;
        next[last + TIME] = (int) (at.epochMillis() / 1000);
        next[last + SCORE] = Float.floatToRawIntBits((float) assessment.score());
        next[last + THRESHOLD] = Float.floatToRawIntBits((float) assessment.threshold());
        next[last + MARKS] = (assessment.neuron() << FLAG_BITS)
                | (assessment.anomalous() ? ANOMALOUS : 0)
                | (bursting ? BURSTING : 0);
        return new History(next);
    }

    public int size() {
        return cells.length / WIDTH;
    }

    public long epochSeconds(int sample) {
        return Integer.toUnsignedLong(cells[sample * WIDTH + TIME]);
    }

    /** NaN during warm-up. */
    public float score(int sample) {
        return Float.intBitsToFloat(cells[sample * WIDTH + SCORE]);
    }

    public float threshold(int sample) {
        return Float.intBitsToFloat(cells[sample * WIDTH + THRESHOLD]);
    }

    public boolean anomalous(int sample) {
        return (cells[sample * WIDTH + MARKS] & ANOMALOUS) != 0;
    }

    /** Whether there was a burst at any time since the sample before. */
    public boolean bursting(int sample) {
        return (cells[sample * WIDTH + MARKS] & BURSTING) != 0;
    }

    public int neuron(int sample) {
        return cells[sample * WIDTH + MARKS] >> FLAG_BITS;
    }
}
