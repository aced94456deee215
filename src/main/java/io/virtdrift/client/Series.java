package io.virtdrift.client;

import java.util.Map;

/** One series of a query's result. A scalar is a series with no labels. Immutable. */
public final class Series {
    private final Map<String, String> labels;
    /** Each point's time and then its value. */
    private final double[] points;

    Series(Map<String, String> labels, double[] points) {
        this.labels = labels;
        this.points = points;
    }

    public Map<String, String> labels() {
        return labels;
    }

    /** Empty if it has no such label. */
    public String label(String name) {
        return labels.getOrDefault(name, "");
    }

    public int size() {
        return points.length / 2;
    }

    public double epochSeconds(int point) {
        return points[2 * point];
    }

    /** May be NaN or infinite. */
    public double value(int point) {
        return points[2 * point + 1];
    }

    /** NaN if it has no point at just that time. */
    public double valueAt(double epochSeconds) {
        for (int point = 0; point < size(); point++) {
            if (epochSeconds(point) == epochSeconds) {
                return value(point);
            }
        }
        return Double.NaN;
    }

    /** The latest value, which is the only one of an instant query; NaN if there is none. */
    public double value() {
        return size() == 0 ? Double.NaN : value(size() - 1);
    }
}
