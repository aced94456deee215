package io.virtdrift.detect;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries a detector's numbers into a {@link DetectorState}, or back. Each mechanism lists its fields once, in a
 * {@code keep} method that serves both directions, so that saving and restoring cannot disagree.
 */
final class Archive {
    private final List<String> metrics;
    private final @Nullable DetectorState source;
    private final Map<String, DetectorState.Field> saved = new HashMap<>();

    private Archive(List<String> metrics, @Nullable DetectorState source) {
        this.metrics = metrics;
        this.source = source;
    }

    static Archive saving(List<String> metrics) {
        return new Archive(metrics, null);
    }

    /** Whatever {@code source} lacks, be it a field or a metric, stays as it is. */
    static Archive restoring(DetectorState source, List<String> metrics) {
        return new Archive(metrics, source);
    }

    DetectorState state() {
        return new DetectorState(metrics, saved);
    }

    /** Returns what the field is to hold from now on. */
    double number(String name, double value) {
        double[] cell = {value};
        carry(name, false, Double.BYTES, (to, run) -> to.putDouble(cell[0]), (from, run) -> cell[0] = from.getDouble());
        return cell[0];
    }

    long count(String name, long value) {
        return (long) number(name, (double) value);
    }

    boolean flag(String name, boolean value) {
        return number(name, value ? 1 : 0) != 0;
    }

    void shared(String name, float[] values) {
        floats(name, false, new float[][] {values});
    }

    void shared(String name, byte[] values) {
        bytes(name, false, new byte[][] {values});
    }

    void perMetric(String name, double[] values) {
        carry(
                name,
                true,
                Double.BYTES,
                (to, run) -> to.putDouble(values[run]),
                (from, run) -> values[run] = from.getDouble());
    }

    void perMetric(String name, float[][] rows) {
        floats(name, true, rows);
    }

    void perMetric(String name, byte[][] rows) {
        bytes(name, true, rows);
    }

    private void floats(String name, boolean perMetric, float[][] rows) {
        carry(
                name,
                perMetric,
                rows[0].length * Float.BYTES,
                (to, run) -> to.asFloatBuffer().put(rows[run]),
                (from, run) -> from.asFloatBuffer().get(rows[run]));
    }

    private void bytes(String name, boolean perMetric, byte[][] rows) {
        carry(name, perMetric, rows[0].length, (to, run) -> to.put(rows[run]), (from, run) -> from.get(rows[run]));
    }

    private void carry(
            String name,
            boolean perMetric,
            int runBytes,
            ObjIntConsumer<ByteBuffer> save,
            ObjIntConsumer<ByteBuffer> restore) {
        int runs = perMetric ? metrics.size() : 1;
        if (source == null) {
            ByteBuffer to = ByteBuffer.allocate(runs * runBytes);
            for (int run = 0; run < runs; run++) {
                save.accept(to.position(run * runBytes), run);
            }
            saved.put(name, new DetectorState.Field(to.array()));
            return;
        }
        DetectorState.Field field = source.fields().get(name);
        if (field == null
                || field.read().remaining()
                        != runBytes * (perMetric ? source.metrics().size() : 1)) {
            return;
        }
        boolean inPlace = !perMetric || source.metrics().equals(metrics);
        for (int run = 0; run < runs; run++) {
            int savedRun = inPlace ? run : source.metrics().indexOf(metrics.get(run));
            if (savedRun >= 0) {
                restore.accept(field.read().position(savedRun * runBytes), run);
            }
        }
    }
}
