package io.virtdrift.serve.metrics;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.virtdrift.reading.Unknown;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * One metric: a column of a {@link Table}.
 *
 * @param value NaN where it is unknown, which leaves the series out
 */
record Family<T>(String name, Collector.Type type, String help, ToDoubleFunction<T> value) {
    static <T> Family<T> gauge(String name, String help, ToDoubleFunction<T> value) {
        return new Family<>(name, Collector.Type.GAUGE, help, value);
    }

    static <T> Family<T> counter(String name, String help, ToDoubleFunction<T> value) {
        return new Family<>(name, Collector.Type.COUNTER, help, value);
    }

    /** A gauge that is 0 or 1. */
    static <T> Family<T> flag(String name, String help, Predicate<T> holds) {
        return gauge(name, help, row -> holds.test(row) ? 1 : 0);
    }

    /** A gauge that is always 1, and says all in its labels. Queries know it by this type, and not as OpenMetrics's info. */
    static <T> Family<T> info(String name, String help) {
        return gauge(name, help, row -> 1);
    }

    /** A count that may be {@link Unknown}, as a value. */
    static double known(long count) {
        return Unknown.scaled(count, 1);
    }

    static double seconds(long nanos) {
        return known(nanos) / 1e9;
    }

    MetricFamilySamples with(List<MetricFamilySamples.Sample> samples) {
        return new MetricFamilySamples(name, type, help, samples);
    }
}
