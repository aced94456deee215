package io.virtdrift.advice;

import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.BurstState;
import java.util.List;

/** Finds the bursts in a fleet's VM starts. It rests on the last hours alone, so all who read those agree. */
public final class VmStarts {
    public static final int BIN_SECONDS = 60;

    private final BurstDetector detector = BurstDetector.forRequests(BIN_SECONDS);

    /** Of the starts in each minute, oldest first; NaN for a minute of which nothing is known. */
    public static BurstState of(List<Double> minutes) {
        VmStarts starts = new VmStarts();
        minutes.forEach(starts::observe);
        return starts.state();
    }

    public void observe(double startsInMinute) {
        detector.observe(startsInMinute, BIN_SECONDS);
    }

    public BurstState state() {
        return detector.state();
    }

    public static double perMinute(BurstState state) {
        return state.arrivalsPerSecond() * BIN_SECONDS;
    }
}
