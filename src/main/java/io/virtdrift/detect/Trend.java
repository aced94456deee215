package io.virtdrift.detect;

import java.util.Arrays;

/** Whether a value has been climbing steadily, seen through its last six averages over periods of one length. */
final class Trend {
    private static final int PERIODS = 6;
    private static final int SUM = PERIODS;
    private static final int SECONDS = PERIODS + 1;
    private static final int FILLED = PERIODS + 2;
    private static final int PERIOD_SECONDS = PERIODS + 3;

    private final double leastSeconds;
    /** The averages, oldest first; then the open period's sum and length, the count of averages, and their length. */
    private final float[] cells = new float[PERIODS + 4];

    Trend(double periodSeconds) {
        leastSeconds = periodSeconds;
    }

    void add(double value, double seconds) {
        // Summing differences from the last average keeps a float precise over a long period.
        cells[SUM] += (float) ((value - cells[PERIODS - 1]) * seconds);
        cells[SECONDS] += (float) seconds;
        if (cells[SECONDS] >= leastSeconds) {
            float average = cells[PERIODS - 1] + cells[SUM] / cells[SECONDS];
            System.arraycopy(cells, 1, cells, 0, PERIODS - 1);
            cells[PERIODS - 1] = average;
            cells[FILLED] = Math.min(PERIODS, cells[FILLED] + 1);
            cells[PERIOD_SECONDS] = cells[SECONDS];
            cells[SUM] = 0;
            cells[SECONDS] = 0;
        }
    }

    /** From the oldest average to the newest; 0 until there are six. */
    double rise() {
        return cells[FILLED] < PERIODS ? 0 : cells[PERIODS - 1] - cells[0];
    }

    /** The slowest stretch's share of the mean slope: 1 for a straight line, 0 for a step or a levelling off. */
    double steadiness() {
        double slowest = Double.POSITIVE_INFINITY;
        for (int period = 2; period < PERIODS; period++) {
            slowest = Math.min(slowest, cells[period] - cells[period - 2]);
        }
        return slowest / 2 / (rise() / (PERIODS - 1));
    }

    /** Of the newer averages only, since the oldest may be from before the climb. */
    double slopePerSecond() {
        return (cells[PERIODS - 1] - cells[1]) / ((PERIODS - 2) * (double) cells[PERIOD_SECONDS]);
    }

    void rescale(double factor) {
        for (int cell = 0; cell <= SUM; cell++) {
            cells[cell] *= (float) factor;
        }
    }

    void clear() {
        Arrays.fill(cells, 0);
    }

    void keep(Archive archive, String name) {
        archive.shared(name, cells);
    }

    double periodSeconds() {
        return leastSeconds;
    }
}
