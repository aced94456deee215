package io.virtdrift.cli.replay;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notices a column that is named as a ratio but runs from 0 to 100, which hides leaks and inflates noise. */
public final class Percentages {
    /** Rounding and emulator threads can take a true ratio a little over 1. */
    private static final double MOST_RATIO = 2;

    private final List<String> metrics;
    private final int[] ratios;
    private @Nullable String warning;

    public Percentages(List<String> metrics) {
        this.metrics = metrics;
        ratios = IntStream.range(0, metrics.size())
                .filter(metric -> Feature.named(metrics.get(metric))
                        .filter(feature -> feature.unit() == Unit.RATIO)
                        .isPresent())
                .toArray();
    }

    public void observe(double[] values) {
        for (int metric : ratios) {
            if (warning == null && values[metric] > MOST_RATIO) {
                warning = metrics.get(metric) + " reaches " + Unit.NONE.format(values[metric])
                        + ", but that name means a share from 0 to 1; divide it by 100, write % after each value, or rename the column";
            }
        }
    }

    public Optional<String> warning() {
        return Optional.ofNullable(warning);
    }
}
