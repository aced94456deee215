package io.virtdrift.source.history;

import io.virtdrift.client.Series;
import java.util.HashMap;
import java.util.Map;

/** One exporter's view of one VM: the labels that all of its series have. They tell hosts, regions and replicas apart. */
record Target(Map<String, String> labels) {
    /** Of the series of its CPU time, which has no label of its own. */
    static Target of(Series cpuTime) {
        Map<String, String> labels = new HashMap<>(cpuTime.labels());
        labels.remove("__name__");
        return new Target(labels);
    }

    boolean owns(Series series) {
        return series.labels().entrySet().containsAll(labels.entrySet());
    }

    String instance() {
        return labels.getOrDefault("instance", "");
    }
}
