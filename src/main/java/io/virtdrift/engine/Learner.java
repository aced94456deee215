package io.virtdrift.engine;

import io.virtdrift.anomaly.Detector;
import io.virtdrift.model.Assessment;
import io.virtdrift.model.Feature;
import io.virtdrift.model.Findings;
import io.virtdrift.model.History;
import io.virtdrift.model.Moment;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One VM's or the host's model, with its recent past and its schedule of saves. */
final class Learner {
    private static final int EPISODES_KEPT = 10;

    /** With the sample and the write that follow, a crash costs under five minutes of learning. */
    private static final double MOST_UNSAVED_SECONDS = 240;

    private static final int MOST_UNSAVED_SAMPLES = 16;

    private final UUID uuid;
    private final ModelMemory memory;
    private final Detector detector;
    private final EpisodeLog episodes = new EpisodeLog(EPISODES_KEPT);
    private Findings findings;
    private @Nullable Moment lastSampleAt;
    private @Nullable Moment firstUnsavedAt;
    private int samplesUntilSave;

    Learner(UUID uuid, Duration warmUp, ModelMemory memory) {
        this.uuid = uuid;
        this.memory = memory;
        detector = memory.recall(uuid)
                .map(state -> Detector.restore(state, Feature.METRICS, warmUp))
                .orElseGet(() -> new Detector(Feature.METRICS, warmUp));
        findings = new Findings(detector.assessment(), History.EMPTY, detector.map(), List.of());
        // Starting each count at another point spreads the VMs' saves out.
        samplesUntilSave = 1 + Math.floorMod(uuid.hashCode(), MOST_UNSAVED_SAMPLES);
    }

    Findings findings() {
        return findings;
    }

    /** Takes the sample that covers the time from {@code from} to {@code at}. */
    void observe(Moment from, Moment at, double[] values, boolean bursting) {
        boolean wasReady = detector.ready();
        detector.observe(at.epochSeconds(), at.secondsSince(lastSampleAt == null ? from : lastSampleAt), values);
        lastSampleAt = at;
        Assessment assessment = detector.assessment();
        episodes.observe(at.epochMillis(), assessment);
        findings = new Findings(
                assessment, findings.history().plus(at, assessment, bursting), detector.map(), episodes.recent());
        if (firstUnsavedAt == null) {
            firstUnsavedAt = from;
        }
        samplesUntilSave--;
        if (samplesUntilSave <= 0
                || at.secondsSince(firstUnsavedAt) >= MOST_UNSAVED_SECONDS
                || detector.ready() != wasReady) {
            save();
        }
    }

    /** Samples have stopped for the time being. */
    void interrupt() {
        save();
        if (episodes.isOngoing()) {
            episodes.interrupt();
            findings = new Findings(findings.assessment(), findings.history(), findings.map(), episodes.recent());
        }
    }

    /** The VM was resized or restarted. */
    void settle() {
        interrupt();
        detector.settle();
        findings = new Findings(detector.assessment(), findings.history(), findings.map(), findings.episodes());
    }

    /** Whether a recalled model has missed its VM's start, as each does when the host reboots. */
    boolean predates(long startedEpochMillis) {
        return findings.assessment().samples() > 0 && startedEpochMillis / 1e3 > detector.lastEpochSeconds();
    }

    void save() {
        if (firstUnsavedAt != null) {
            memory.keep(uuid, detector::state);
            firstUnsavedAt = null;
            samplesUntilSave = MOST_UNSAVED_SAMPLES;
        }
    }
}
