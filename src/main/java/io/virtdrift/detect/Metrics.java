package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A detector's metrics, and their way into the model's units and back. A feature has its {@link Scale}. Any other
 * metric is measured in multiples of its first value that is not zero, so that its own unit makes no difference.
 */
final class Metrics {
    /** Keeps sums and differences of model values within a float. */
    private static final double LARGEST = 1e30;

    private final List<String> names;
    private final @Nullable Scale[] scales;
    private final int[] positionsOfFeatures = new int[Feature.ALL.size()];
    private final double[] units;
    private final double[] lowest;

    Metrics(List<String> names) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException("a detector needs at least one metric");
        }
        this.names = List.copyOf(names);
        scales = new Scale[names.size()];
        units = new double[names.size()];
        lowest = new double[names.size()];
        Arrays.fill(positionsOfFeatures, -1);
        for (int metric = 0; metric < scales.length; metric++) {
            Optional<Feature> feature = Feature.named(names.get(metric));
            if (feature.isPresent()) {
                scales[metric] = Scale.of(feature.get());
                positionsOfFeatures[feature.get().index()] = metric;
            }
        }
    }

    List<String> names() {
        return names;
    }

    int count() {
        return scales.length;
    }

    /** Negative if it is not among the metrics. */
    int positionOf(Feature feature) {
        return positionsOfFeatures[feature.index()];
    }

    /** The mean over the metrics of one value for each feature, and another for each other metric. */
    double blend(double forFeature, double forOther) {
        return Arrays.stream(scales)
                .mapToDouble(scale -> scale == null ? forOther : forFeature)
                .average()
                .orElseThrow();
    }

    /** The change that is known to be too small to matter, in the model's units: 1 for a feature, else 0. */
    double immaterial(int metric) {
        return scales[metric] == null ? 0 : 1;
    }

    boolean onlyRises(int metric) {
        Scale scale = scales[metric];
        return scale != null && scale.onlyRises();
    }

    /** NaN for all that is not finite. Rounding to a float wipes out the last trace of the unit. */
    double toModel(int metric, double value) {
        if (!Double.isFinite(value)) {
            return Double.NaN;
        }
        lowest[metric] = value < lowest[metric] ? value : lowest[metric];
        Scale scale = scales[metric];
        if (scale == null && units[metric] == 0) {
            units[metric] = Math.abs(value);
        }
        double scaled = scale != null ? scale.toModel(value) : value == 0 ? 0 : value / units[metric];
        return (float) (Math.abs(scaled) < LARGEST ? scaled : Math.copySign(LARGEST, scaled));
    }

    /** Never negative for a metric that has never been. */
    double toReal(int metric, double value) {
        Scale scale = scales[metric];
        return Math.max(lowest[metric], scale == null ? value * units[metric] : scale.toReal(value));
    }

    void keep(Archive archive) {
        archive.perMetric("metrics.unit", units);
        archive.perMetric("metrics.lowest", lowest);
    }
}
