package io.virtdrift.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some of a machine's scores, oldest first, for a chart. Immutable. */
public final class History {
    /** An hour at the default interval. */
    public static final int CAPACITY = 240;

    public static final History EMPTY = new History(new int[0], 0, 0);

    private static final int TIME = 0;
    private static final int SCORE = 1;
    private static final int THRESHOLD = 2;
    private static final int MARKS = 3;
    private static final int WIDTH = 4;
    private static final int TAKEN = 1;
    private static final int ANOMALOUS = 2;
    private static final int BURSTING = 4;
    private static final int FLAG_BITS = 3;
    private static final int SPARE_SAMPLES = 32;

    /**
     * The same as lists of equal length, as the API and the journal have it. Flags are 0 or 1.
     *
     * @param time seconds since 1970
     * @param score NaN during a warm-up, like the threshold
     * @param bursting whether there was a burst at any time since the sample before
     * @param neuron NaN before the first
     */
    public record Columns(
            List<Long> time,
            List<Float> score,
            List<Float> threshold,
            List<Integer> anomalous,
            List<Integer> bursting,
            List<Float> neuron) {}

    /** Packed, since a host holds one for each of thousands of VMs. A successor shares it, and writes only past {@code to}. */
    private final int[] cells;

    private final int from;
    private final int to;

    private History(int[] cells, int from, int to) {
        this.cells = cells;
        this.from = from;
        this.to = to;
    }

    public static History of(Columns columns) {
        History history = EMPTY;
        for (int sample = 0; sample < columns.time().size(); sample++) {
            float neuron = columns.neuron().get(sample);
            history = history.plus(
                    columns.time().get(sample),
                    columns.score().get(sample),
                    columns.threshold().get(sample),
                    columns.anomalous().get(sample) == 1,
                    columns.bursting().get(sample) == 1,
                    neuron >= 0 ? (int) neuron : -1);
        }
        return history;
    }

    /** Past the capacity, the oldest sample goes. */
    public History plus(
            long epochSeconds, double score, double threshold, boolean anomalous, boolean bursting, int neuron) {
        return plus(
                new int[] {
                    (int) epochSeconds,
                    Float.floatToRawIntBits((float) score),
                    Float.floatToRawIntBits((float) threshold),
                    (neuron << FLAG_BITS) | TAKEN | (anomalous ? ANOMALOUS : 0) | (bursting ? BURSTING : 0)
                },
                0);
    }

    /** With the newest sample of {@code other}. At the capacity it is thinned, and keeps its whole span. */
    public History plusLatestOf(History other) {
        return (size() == CAPACITY ? thinned() : this).plus(other.cells, other.to - WIDTH);
    }

    public History last(int samples) {
        return new History(cells, Math.max(from, to - samples * WIDTH), to);
    }

    /** At most half the capacity: the sample with the highest score in each of that many equal stretches. */
    public History thinned() {
        int stretches = CAPACITY / 2;
        long span = size() == 0 ? 1 : Math.max(0, epochSeconds(size() - 1) - epochSeconds(0)) + 1;
        int[] highest = new int[stretches];
        Arrays.fill(highest, -1);
        for (int sample = 0; sample < size(); sample++) {
            int stretch = size() <= stretches
                    ? sample
                    : (int) Math.max(
                            0, Math.min(stretches - 1, (epochSeconds(sample) - epochSeconds(0)) * stretches / span));
            if (highest[stretch] < 0 || !(number(sample, SCORE) <= number(highest[stretch], SCORE))) {
                highest[stretch] = sample;
            }
        }
        int[] kept = Arrays.stream(highest)
                .filter(sample -> sample >= 0)
                .flatMap(sample -> Arrays.stream(cells, from + sample * WIDTH, from + (sample + 1) * WIDTH))
                .toArray();
        return new History(kept, 0, kept.length);
    }

    public int size() {
        return (to - from) / WIDTH;
    }

    public Columns columns() {
        return new Columns(
                each(this::epochSeconds),
                each(sample -> number(sample, SCORE)),
                each(sample -> number(sample, THRESHOLD)),
                each(sample -> Integer.signum(cell(sample, MARKS) & ANOMALOUS)),
                each(sample -> Integer.signum(cell(sample, MARKS) & BURSTING)),
                each(sample -> cell(sample, MARKS) < 0 ? Float.NaN : cell(sample, MARKS) >> FLAG_BITS));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof History history
                && Arrays.equals(cells, from, to, history.cells, history.from, history.to);
    }

    @Override
    public int hashCode() {
        return size();
    }

    private History plus(int[] source, int at) {
        int start = size() == CAPACITY ? from + WIDTH : from;
        boolean hasRoom = to < cells.length && (cells[to + MARKS] & TAKEN) == 0;
        int[] next = hasRoom ? cells : new int[to - start + SPARE_SAMPLES * WIDTH];
        int end = hasRoom ? to : to - start;
        if (!hasRoom) {
            System.arraycopy(cells, start, next, 0, end);
        }
        System.arraycopy(source, at, next, end, WIDTH);
        return new History(next, hasRoom ? start : 0, end + WIDTH);
    }

    private <T> List<T> each(IntFunction<T> value) {
        return IntStream.range(0, size()).mapToObj(value).toList();
    }

    private long epochSeconds(int sample) {
        return Integer.toUnsignedLong(cell(sample, TIME));
    }

    private float number(int sample, int column) {
        return Float.intBitsToFloat(cell(sample, column));
    }

    private int cell(int sample, int column) {
        return cells[from + sample * WIDTH + column];
    }
}
