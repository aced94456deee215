package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What a scorer decided about a {@link Recording}. Times are seconds from its start. */
final class Verdicts {
    private final Scorer scorer;
    private final NavigableMap<Integer, String> blamed = new TreeMap<>();
    private final List<Integer> onsets = new ArrayList<>();
    private final NavigableMap<Integer, Harm> harms = new TreeMap<>();
    private boolean wasAnomalous;
    private int newNormals;

    Verdicts(Scorer scorer) {
        this.scorer = scorer;
    }

    void note(int second) {
        if (scorer.anomalous()) {
            blamed.put(second, scorer.topMetric());
            harms.put(second, scorer.harm());

            if (!wasAnomalous) {
                onsets.add(second);
            }
        }
        wasAnomalous = scorer.anomalous();
        newNormals += scorer.acceptedChange() ? 1 : 0;
    }

    /** After the last sample. */
    Assessment last() {
        return scorer.assessment();
    }

    int newNormals() {
        return newNormals;
    }

    List<Integer> onsets() {
        return onsets;
    }

    /** The times of the anomalous samples in a stretch. */
    Set<Integer> alarms(int start, int seconds) {
        return blamed.subMap(start, start + seconds).keySet();
    }

    /** The metric that led most of a stretch's anomalous samples; empty if there were none. */
    Optional<Feature> blamed(int start, int seconds) {
        Collection<String> names = blamed.subMap(start, start + seconds).values();
        return names.stream()
                .distinct()
                .max(Comparator.comparingInt(name -> Collections.frequency(names, name)))
                .flatMap(Feature::named);
    }

    /** The times of the anomalous samples in a stretch that had this harm. */
    List<Integer> harmed(int start, int seconds, Harm harm) {
        return alarms(start, seconds).stream()
                .filter(second -> harms.get(second) == harm)
                .toList();
    }
}
