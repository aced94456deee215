package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;

/**
 * One metric's part in a score.
 *
 * @param observed its latest value, in its own unit; NaN if missing
 * @param usual what the model expected
 * @param share from 0 to 1; the shares of all metrics add up to 1, or to 0 when nothing deviates
 */
public record Cause(String metric, double observed, double usual, double share) {
    /** Such as "disk latency 31 ms, usually 1.5 ms". */
    public String describe() {
        return describe(Feature.named(metric).map(Feature::unit).orElse(Unit.NONE));
    }

    public String describe(Unit unit) {
        return Feature.named(metric).map(Feature::words).orElse(metric) + " " + unit.format(observed) + ", usually "
                + unit.format(usual);
    }
}
