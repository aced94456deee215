package io.virtdrift.engine;

import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.sample.Arrivals;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Feeds packet counters to a burst detector. */
final class BurstMeter {
    private final Arrivals arrivals;
    private final BurstDetector detector = BurstDetector.forPackets(1);
    private BurstState state = BurstState.NONE;
    private boolean burstSinceAsked;

    BurstMeter(Arrivals arrivals) {
        this.arrivals = arrivals;
    }

    /** Without a reading the counters stand, and nothing is said of the present. */
    void observe(@Nullable NetworkReading reading) {
        Optional<Arrivals.Bin> bin = arrivals.next(reading);
        if (bin.isPresent()) {
            detector.observe(bin.get().count(), bin.get().seconds());
            state = detector.state();
            burstSinceAsked |= state.bursting();
        } else if (reading == null || reading.ports().isEmpty()) {
            state = new BurstState(
                    Double.NaN, Double.NaN, false, state.bursts(), state.burstSeconds(), Double.NaN, Double.NaN);
        }
    }

    BurstState state() {
        return state;
    }

    /** Whether there has been a burst since the last call. */
    boolean takeBurstMark() {
        boolean burst = burstSinceAsked;
        burstSinceAsked = false;
        return burst;
    }
}
