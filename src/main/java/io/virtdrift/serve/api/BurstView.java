package io.virtdrift.serve.api;

import io.virtdrift.detect.burst.BurstState;

/** A stream of arrivals, as the API gives it. */
record BurstView(
        boolean bursting,
        float index,
        float unitFreeIndex,
        float arrivalsPerSecond,
        float calmArrivalsPerSecond,
        long bursts,
        long burstSeconds) {
    static BurstView of(BurstState burst) {
        return new BurstView(
                burst.bursting(),
                (float) burst.index(),
                (float) burst.unitFreeIndex(),
                (float) burst.arrivalsPerSecond(),
                (float) burst.calmArrivalsPerSecond(),
                burst.bursts(),
                Math.round(burst.burstSeconds()));
    }
}
