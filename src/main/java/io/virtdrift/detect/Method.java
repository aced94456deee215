package io.virtdrift.detect;

import java.time.Duration;
import java.util.List;

/** The detectors that a replay can use. */
public enum Method {
    /** The daemon's own. */
    VIRTDRIFT,
    /** The published method, as a baseline. */
    PAPER;

    public Scorer scorer(List<String> metrics, Duration warmUp) {
        return this == PAPER ? new PaperDetector(metrics) : new Detector(metrics, warmUp);
    }
}
