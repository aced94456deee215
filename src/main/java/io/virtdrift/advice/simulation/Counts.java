package io.virtdrift.advice.simulation;

import java.util.ArrayList;
import java.util.List;

/** The arrivals in each bin of a trace. It grows in pieces, so that it never needs more than four bytes a bin. */
public final class Counts {
    private static final int PIECE_BINS = 1 << 14;

    private final List<float[]> pieces = new ArrayList<>();
    private int size;

    public void add(double count) {
        if (size % PIECE_BINS == 0) {
            pieces.add(new float[PIECE_BINS]);
        }
        pieces.get(size / PIECE_BINS)[size % PIECE_BINS] = (float) count;
        size++;
    }

    public int size() {
        return size;
    }

    public double at(int bin) {
        return pieces.get(bin / PIECE_BINS)[bin % PIECE_BINS];
    }
}
