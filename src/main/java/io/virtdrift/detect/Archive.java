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
    private static final List<String> WHOLE = List.of("");

    private final List<String> metrics;
    private final List<String> sourceMetrics;
    private final @Nullable DetectorState source;
    private final Map<String, DetectorState.Field> saved;

    private Archive(
            List<String> metrics,
            List<String> sourceMetrics,
            @Nullable DetectorState source,
            Map<String, DetectorState.Field> saved) {
        this.metrics = metrics;
        this.sourceMetrics = sourceMetrics;
        this.source = source;
        this.saved = saved;
    }

    static Archive saving(List<String> metrics) {
        return new Archive(metrics, metrics, null, new HashMap<>());
    }

    /** Whatever {@code source} lacks, be it a field or a metric, stays as it is. */
    static Archive restoring(DetectorState source, List<String> metrics) {
        return new Archive(metrics, source.metrics(), source, Map.of());
    }

    /** The same archive, for fields that belong to no metric. */
    Archive whole() {
        return new Archive(WHOLE, WHOLE, source, saved);
    }

    DetectorState state() {
        return new DetectorState(metrics, saved);
    }

    /** Returns what the field is to hold from now on. */
    double number(String name, double value) {
        double[] cell = {value};
        whole().perMetric(name, cell);
        return cell[0];
    }

    long count(String name, long value) {
        return (long) number(name, (double) value);
    }

    boolean flag(String name, boolean value) {
        return number(name, value ? 1 : 0) != 0;
    }

    void shared(String name, float[] values) {
        whole().perMetric(name, new float[][] {values});
    }

    void perMetric(String name, double[] values) {
        carry(
                name,
                Double.BYTES,
                (to, metric) -> to.putDouble(values[metric]),
                (from, metric) -> values[metric] = from.getDouble());
    }

    /** One row for each metric. */
    void perMetric(String name, float[][] rows) {
        carry(
                name,
                rows[0].length * Float.BYTES,
                (to, metric) -> to.asFloatBuffer().put(rows[metric]),
                (from, metric) -> from.asFloatBuffer().get(rows[metric]));
    }

    void perMetric(String name, byte[][] rows) {
        carry(name, rows[0].length, (to, metric) -> to.put(rows[metric]), (from, metric) -> from.get(rows[metric]));
    }

    /** Rows of equal length, each of which goes through all the metrics once or more. */
    void interleaved(String name, float[]... rows) {
        int count = metrics.size();
        carry(
                name,
                rows.length * rows[0].length / count * Float.BYTES,
                (to, metric) -> {
                    for (float[] row : rows) {
                        for (int place = metric; place < row.length; place += count) {
                            to.putFloat(row[place]);
                        }
                    }
                },
                (from, metric) -> {
                    for (float[] row : rows) {
                        for (int place = metric; place < row.length; place += count) {
                            row[place] = from.getFloat();
                        }
                    }
                });
    }

    private void carry(String name, int runBytes, ObjIntConsumer<ByteBuffer> save, ObjIntConsumer<ByteBuffer> restore) {
        if (source == null) {
            ByteBuffer to = ByteBuffer.allocate(metrics.size() * runBytes);
            for (int run = 0; run < metrics.size(); run++) {
                save.accept(to.position(run * runBytes), run);
            }
            saved.put(name, new DetectorState.Field(to.array()));
            return;
        }
        DetectorState.Field field = source.fields().get(name);
        if (field == null || field.read().remaining() != runBytes * sourceMetrics.size()) {
            return;
        }
        boolean inPlace = sourceMetrics.equals(metrics);
        for (int run = 0; run < metrics.size(); run++) {
            int savedRun = inPlace ? run : sourceMetrics.indexOf(metrics.get(run));
            if (savedRun >= 0) {
                restore.accept(field.read().position(savedRun * runBytes), run);
            }
        }
    }
}
