package io.virtdrift.serve.metrics;

import java.io.IOException;
import java.util.Arrays;

/** One family's lines at one time. It never changes, so a slow client can be served from it while others move on. */
final class Section {
    private final byte[] heading;
    private final byte[] name;
    private final byte[][] labels;
    private final double[] values;

    /**
     * Takes over its arguments.
     *
     * @param labels for each row, all that stands between the name and the value
     */
    Section(byte[] heading, byte[] name, byte[][] labels, double[] values) {
        this.heading = heading;
        this.name = name;
        this.labels = labels;
        this.values = values;
    }

    /** This very section if nothing differs, and else a new one with a copy of the values. */
    Section updated(byte[][] newLabels, double[] newValues) {
        return newLabels == labels && Arrays.equals(newValues, values)
                ? this
                : new Section(heading, name, newLabels, newValues.clone());
    }

    void writeTo(TextOutput out) throws IOException {
        boolean headed = false;
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                continue;
            }
            if (!headed) {
                out.write(heading);
                headed = true;
            }
            out.write(name);
            out.write(labels[row]);
            out.writeValue(values[row]);
        }
    }
}
