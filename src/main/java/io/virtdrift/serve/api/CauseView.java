package io.virtdrift.serve.api;

import io.virtdrift.detect.Cause;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import java.util.Optional;

/** A metric's part in a score, as the API gives it. */
public record CauseView(
        String metric,
        String title,
        float shareRatio,
        float observed,
        float usual,
        String observedText,
        String usualText) {
    static CauseView of(Cause cause) {
        Optional<Feature> feature = Feature.named(cause.metric());
        Unit unit = feature.map(Feature::unit).orElse(Unit.NONE);
        return new CauseView(
                cause.metric(),
                feature.map(Feature::words).orElse(cause.metric()),
                (float) cause.share(),
                (float) cause.observed(),
                (float) cause.usual(),
                unit.format(cause.observed()),
                unit.format(cause.usual()));
    }
}
