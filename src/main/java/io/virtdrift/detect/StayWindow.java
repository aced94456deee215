package io.virtdrift.detect;

import java.util.Arrays;

/** The least that each series has been for one length of stay. The window is a few blocks of time, so a sample costs the same at any pace. */
final class StayWindow {
    private static final int BLOCKS = 4;
    private static final float EMPTY = Float.POSITIVE_INFINITY;

    /** In blocks. */
    private static final double JITTER = 0.1;

    private final double blockSeconds;

    /** The newest first. */
    private final float[][] blocks;

    private final float[] open;
    private final float[] closed;
    private final float[] peaks;
    private double openSeconds;

    StayWindow(double seconds, int series) {
        blockSeconds = seconds / BLOCKS;
        blocks = new float[BLOCKS][series];
        open = new float[series];
        closed = new float[series];
        peaks = new float[series];
        Arrays.fill(peaks, Levels.MISSING);
        clear();
    }

    void add(float[] values, double seconds) {
        openSeconds += seconds;
        for (int series = 0; series < open.length; series++) {
            open[series] = Math.min(open[series], values[series]);
        }
        // Samples jitter, and one that comes a little early must not leave its block open for a whole further one.
        int closing = (int) Math.min(BLOCKS, openSeconds / blockSeconds + JITTER);
        if (closing == 0) {
            return;
        }
        openSeconds = closing >= BLOCKS ? 0 : openSeconds - closing * blockSeconds;
        for (int block = 0; block < closing; block++) {
            float[] newest = blocks[BLOCKS - 1];
            System.arraycopy(blocks, 0, blocks, 1, BLOCKS - 1);
            blocks[0] = newest;
            System.arraycopy(block == 0 ? open : values, 0, newest, 0, newest.length);
        }
        // A long sample reaches into the next block too.
        if (openSeconds > JITTER * blockSeconds) {
            System.arraycopy(values, 0, open, 0, open.length);
        } else {
            Arrays.fill(open, EMPTY);
        }
        sumUp();
    }

    /** The least that the series has been all through the stay. */
    float sustained(int series) {
        return Math.min(closed[series], open[series]);
    }

    /**
     * The most that each series has sustained for half the stay, since the caller last cleared this array. So a job that runs
     * a third longer than before is still known.
     */
    float[] peaks() {
        return peaks;
    }

    void clear() {
        Arrays.stream(blocks).forEach(block -> Arrays.fill(block, Levels.MISSING));
        Arrays.fill(closed, Levels.MISSING);
        Arrays.fill(open, EMPTY);
        openSeconds = 0;
    }

    void keep(Archive archive, String name) {
        archive.interleaved(name + ".blocks", blocks);
        archive.interleaved(name + ".window", open, closed, peaks);
        openSeconds = archive.number(name + ".open-seconds", openSeconds);
    }

    /** Brings the peaks and the least values up to date with the blocks. */
    void sumUp() {
        float[] first = blocks[0];
        float[] second = blocks[1];
        float[] third = blocks[2];
        float[] fourth = blocks[3];
        for (int series = 0; series < closed.length; series++) {
            float newerHalf = Math.min(first[series], second[series]);
            peaks[series] = Math.max(peaks[series], newerHalf);
            closed[series] = Math.min(newerHalf, Math.min(third[series], fourth[series]));
        }
    }
}
