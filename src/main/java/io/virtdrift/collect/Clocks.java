package io.virtdrift.collect;

import io.virtdrift.model.Moment;

/** The machine's two clocks. */
public final class Clocks {
    private Clocks() {}

    public static Moment now() {
        return new Moment(System.nanoTime(), System.currentTimeMillis());
    }
}
