package io.virtdrift.engine;

import io.virtdrift.detect.Scorer;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Findings;
import io.virtdrift.report.History;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Suspect;
import io.virtdrift.sample.Gaps;
import io.virtdrift.sample.Resource;
import io.virtdrift.sample.Sample;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One VM, host or recorded series: its model and its episodes. Every source's samples come here. Not thread-safe. */
public final class Machine {
    /** Hears of each sample after it is scored, and of each episode as it begins and as it ends. */
    public interface Listener {
        Listener NONE = new Listener() {};

        default void scored(Sample sample, Scorer scorer) {}

        default void episode(Episode episode) {}

        /** A replay ends while this one is under way. */
        default void episodeUnfinished(Episode episode) {}
    }

    /** What an earlier run of the daemon knew, besides the model. */
    record Past(
            double lastEpochSeconds,
            long episodes,
            long newNormals,
            @Nullable Episode latest) {
        static final Past NONE = new Past(Double.NaN, 0, 0, null);
    }

    private final List<String> metrics;
    private Listener listener;
    private Scorer scorer;
    private Identity identity;
    private History history = History.EMPTY;
    private List<Suspect> suspects = List.of();
    private @Nullable OpenEpisode open;
    private @Nullable Episode ended;
    private @Nullable Moment lastSampleAt;
    private @Nullable Findings findings;
    private final double recalledEpochSeconds;
    private double lastSampleSeconds;
    private double memoryBytes = Double.NaN;
    private long episodes;
    private long newNormals;

    public Machine(Identity identity, List<String> metrics, Scorer scorer, Listener listener) {
        this(identity, metrics, scorer, listener, Past.NONE);
    }

    Machine(Identity identity, List<String> metrics, Scorer scorer, Listener listener, Past past) {
        this.identity = identity;
        this.metrics = metrics;
        this.scorer = scorer;
        this.listener = listener;
        recalledEpochSeconds = past.lastEpochSeconds();
        episodes = past.episodes();
        newNormals = past.newNormals();
        Episode latest = past.latest();
        if (latest != null && latest.isOngoing()) {
            open = new OpenEpisode(latest, metrics);
        } else if (latest != null) {
            ended = latest;
            // A crash came between the saves of an episode's end and of the model.
            if (scorer.anomalous()) {
                scorer.interrupt();
            }
        }
    }

    /** {@code bursting} is whether there was a burst at any time since the sample before. */
    public void observe(Sample sample, boolean bursting) {
        double elapsedSeconds = Math.max(sample.seconds(), secondsSinceLastSample(sample.at()));
        if (lastSampleSeconds > 0 || !Double.isNaN(recalledEpochSeconds)) {
            interruptAfterGap(elapsedSeconds);
        }
        if (sample.memoryBytes() > 0 && sample.memoryBytes() != memoryBytes) {
            if (memoryBytes > 0) {
                scorer.rescaleMemory(memoryBytes / sample.memoryBytes());
            }
            memoryBytes = sample.memoryBytes();
        }
        for (Limit.Use use : sample.limits()) {
            if (use.isAtLimit()) {
                scorer.excuse(use.limit().kind().isOfNetwork() ? Resource.NETWORK : Resource.DISK);
            }
        }
        scorer.observe(sample.at().epochSeconds(), elapsedSeconds, sample.values());
        lastSampleAt = sample.at();
        // A row after a gap covers the gap by its time alone, so a slower pace is taken up by degrees.
        lastSampleSeconds = sample.seconds() <= 0
                ? lastSampleSeconds
                : lastSampleSeconds > 0 ? Math.min(sample.seconds(), 2 * lastSampleSeconds) : sample.seconds();
        history = history.plus(
                sample.at().epochMillis() / 1000,
                scorer.score(),
                scorer.threshold(),
                scorer.anomalous(),
                bursting,
                scorer.neuron());
        findings = null;
        followEpisode(sample);
        listener.scored(sample, scorer);
    }

    /** The episode that is under way, if any. */
    public Optional<Episode> ongoing() {
        return open == null ? Optional.empty() : Optional.of(open.value(identity));
    }

    /** No sample has come, and the time is {@code now}. */
    void await(Moment now) {
        if (open != null) {
            interruptAfterGap(secondsSinceLastSample(now));
        }
    }

    /** It was resized or restarted. */
    void settle() {
        scorer.settle();
        memoryBytes = Double.NaN;
        end(Episode.Outcome.INTERRUPTED);
        findings = null;
    }

    /** It has stopped, or left, or its samples have. */
    void interrupt() {
        if (open != null || scorer.anomalous()) {
            scorer.interrupt();
            end(Episode.Outcome.INTERRUPTED);
            findings = null;
        }
    }

    /** An operator takes what it does now as normal. */
    void accept() {
        scorer.accept();
        end(Episode.Outcome.ACCEPTED);
        findings = null;
    }

    /** Takes the place of one that stood in for it, with its counts and its listener. That one's episode ends, unless it is this one's. */
    void succeed(Machine standIn) {
        boolean wasOpen = standIn.open != null;
        if (open == null || !standIn.ongoing().map(Episode::id).equals(ongoing().map(Episode::id))) {
            standIn.interrupt();
        }
        listener = standIn.listener;
        ended = standIn.ended;
        episodes = standIn.episodes + (open != null && !wasOpen ? 1 : 0);
        newNormals = standIn.newNormals;
        findings = null;
        ongoing().ifPresent(listener::episode);
    }

    /** For one that has learned the same. */
    void replace(Scorer other) {
        scorer = other;
    }

    void rename(Identity now) {
        identity = now;
    }

    /** Who may be taking its CPU now. */
    void blame(List<Suspect> now) {
        suspects = now;
        if (open != null && !now.isEmpty()) {
            open.blame(now);
            findings = null;
        }
    }

    Findings findings() {
        if (findings == null) {
            findings = new Findings(
                    scorer.assessment(), history, scorer.map(), ongoing().orElse(ended), episodes, newNormals);
        }
        return findings;
    }

    private void followEpisode(Sample sample) {
        if (open != null) {
            open.observe(sample, scorer, metrics, history);
            if (!scorer.anomalous()) {
                end(open.outcomeAtEndOfAlarm(scorer));
            }
        } else if (scorer.anomalous()) {
            open = new OpenEpisode(identity.uuid(), sample.at(), scorer, metrics, history);
            open.blame(suspects);
            episodes++;
            listener.episode(open.value(identity));
        }
    }

    private void end(Episode.Outcome outcome) {
        if (open != null) {
            ended = open.value(identity).ended(outcome);
            open = null;
            newNormals += outcome == Episode.Outcome.ACCEPTED ? 1 : 0;
            listener.episode(ended);
        }
    }

    private void interruptAfterGap(double seconds) {
        if (Gaps.isGap(seconds, lastSampleSeconds)) {
            interrupt();
        }
    }

    /** Across a restart of the daemon only the wall clock can tell. 0 if there has been none. */
    private double secondsSinceLastSample(Moment now) {
        if (lastSampleAt != null) {
            return now.secondsSince(lastSampleAt);
        }
        return Double.isNaN(recalledEpochSeconds) ? 0 : now.epochSeconds() - recalledEpochSeconds;
    }
}
