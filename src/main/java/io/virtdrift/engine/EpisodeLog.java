package io.virtdrift.engine;

import io.virtdrift.model.Assessment;
import io.virtdrift.model.Episode;
import io.virtdrift.model.Episode.Outcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers runs of anomalous samples into episodes. */
public final class EpisodeLog {
    private final int capacity;
    private final Deque<Episode> ended = new ArrayDeque<>();
    private @Nullable Episode ongoing;
    private long newNormalsAtStart;

    /** Keeps the newest {@code capacity} episodes that have ended. */
    public EpisodeLog(int capacity) {
        this.capacity = capacity;
    }

    /** Call it for each anomalous sample, and at least for the first normal one after. */
    public void observe(long epochMillis, Assessment assessment) {
        if (!assessment.anomalous()) {
            end(assessment.newNormals() > newNormalsAtStart ? Outcome.ACCEPTED : Outcome.RECOVERED);
        } else if (ongoing == null) {
            newNormalsAtStart = assessment.newNormals();
            ongoing = new Episode(epochMillis, epochMillis, Outcome.ONGOING, assessment);
        } else {
            Assessment peak = assessment.score() > ongoing.peak().score() ? assessment : ongoing.peak();
            ongoing = new Episode(ongoing.startEpochMillis(), epochMillis, Outcome.ONGOING, peak);
        }
    }

    public boolean isOngoing() {
        return ongoing != null;
    }

    /** Newest first. */
    public List<Episode> recent() {
        return Stream.concat(Stream.ofNullable(ongoing), ended.stream()).toList();
    }

    void interrupt() {
        end(Outcome.INTERRUPTED);
    }

    private void end(Outcome outcome) {
        if (ongoing != null) {
            ended.addFirst(new Episode(ongoing.startEpochMillis(), ongoing.endEpochMillis(), outcome, ongoing.peak()));
            ongoing = null;
            if (ended.size() > capacity) {
                ended.removeLast();
            }
        }
    }
}
