package io.virtdrift.source.csv;

import java.util.List;

/** One machine's recorded samples, read one at a time and oldest first. */
public interface Recording extends AutoCloseable {
    /** What people would call it, such as a file's name. */
    String name();

    /** The names of the metrics: at least one, and no two alike. */
    List<String> columns();

    /** Moves to the next sample; false at the end. */
    boolean next();

    /** To the millisecond. It may repeat, or step back where the recorder's clock did. */
    double epochSeconds();

    /** One for each of {@link #columns}: finite, or NaN for missing. The array may be reused. */
    double[] values();

    /** From 0 to 1, or NaN if the length is unknown. */
    double doneRatio();

    @Override
    void close();
}
