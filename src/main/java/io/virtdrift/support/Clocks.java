package io.virtdrift.support;

import io.virtdrift.reading.Moment;

/** The machine's two clocks. */
public final class Clocks {
    private Clocks() {}

    public static Moment now() {
        return new Moment(System.nanoTime(), System.currentTimeMillis());
    }
}
