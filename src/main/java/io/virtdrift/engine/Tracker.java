package io.virtdrift.engine;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.detect.Scorer;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.incident.Conditions;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Arrivals;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Sample;
import io.virtdrift.sample.Sampler;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Follows a VM or the host from reading to reading: it samples, scores, and recalls and saves the model. */
final class Tracker<R> implements Machine.Listener {
    /** With the sample and the write that follow, a crash costs under five minutes of learning. */
    private static final double MOST_UNSAVED_SECONDS = 240;

    private static final int MOST_UNSAVED_SAMPLES = 16;

    /** A VM that lives shorter than this, and never finishes its warm-up, leaves no file. */
    private static final double LEAST_SAVED_SECONDS = 300;

    /** What all trackers of one engine share. */
    record Context(Policy policy, Memory memory, EpisodeLog episodes, MarkLog marks, Machine.Listener listener) {}

    private final UUID uuid;
    private final Context context;
    private final Sampler<R> sampler;
    private final BurstMeter bursts;
    private final Conditions conditions;
    private Scorer scorer;
    private Machine machine;
    private @Nullable Sample latest;
    private @Nullable Moment savedAt;
    private VmRule rule = VmRule.DEFAULT;
    private boolean recalled;
    private boolean worthKeeping;
    private boolean saveSoon;
    private double watchedSeconds;
    private int samplesUntilSave;

    Tracker(Identity identity, Context context, Sampler<R> sampler, Arrivals arrivals, Conditions conditions) {
        uuid = identity.uuid();
        this.context = context;
        this.sampler = sampler;
        this.conditions = conditions;
        bursts = new BurstMeter(arrivals);
        scorer = freshScorer();
        machine = new Machine(identity, Feature.METRICS, scorer, this);
        // Starting each count at another point spreads the VMs' saves out.
        samplesUntilSave = 1 + Math.floorMod(uuid.hashCode(), MOST_UNSAVED_SAMPLES);
    }

    /** {@code reading} is null while there is none. Returns whether {@link #latest} changed. */
    boolean observe(Moment now, Identity identity, @Nullable R reading, @Nullable NetworkReading packets) {
        if (!recalled) {
            recall(identity);
        }
        machine.rename(identity);
        obeyRule();
        Sample before = latest;
        Sampler.Step step = sampler.next(reading);
        if (step.restarted()) {
            machine.settle();
            bursts.observe(null);
            saveSoon = true;
        }
        bursts.observe(packets);
        if (step.sample() != null && !rule.watch()) {
            latest = step.sample();
        } else if (step.sample() != null) {
            boolean wasReady = scorer.ready();
            machine.observe(step.sample(), bursts.takeBurstMark());
            saveSoon |= scorer.ready() != wasReady;
        } else {
            machine.await(now);
            if (before != null && (step.restarted() || sampler.isSuspended())) {
                latest = null;
                saveSoon = true;
                return true;
            }
        }
        return step.sample() != null;
    }

    /** It applies from the next reading on. */
    void follow(VmRule now) {
        rule = now;
    }

    /** Ends its episode, and takes its present levels as normal. */
    void accept() {
        machine.accept();
        saveSoon = true;
    }

    /** Ends its episode, and starts its model afresh. */
    void forget(Identity identity) {
        machine.interrupt();
        scorer = freshScorer();
        machine = new Machine(identity, Feature.METRICS, scorer, this);
        recalled = true;
        worthKeeping = false;
        watchedSeconds = 0;
    }

    @Override
    public void scored(Sample sample, Scorer by) {
        latest = sample;
        watchedSeconds += sample.seconds();
        worthKeeping |= by.ready() || watchedSeconds >= LEAST_SAVED_SECONDS;
        samplesUntilSave--;
        machine.findings().ongoing().ifPresent(context.episodes()::show);
        context.listener().scored(sample, by);
    }

    @Override
    public void episode(Episode episode) {
        context.episodes().keep(episode);
        saveSoon = true;
        context.listener().episode(episode);
    }

    /** Called last in each step. */
    void saveIfDue(Moment now) {
        savedAt = savedAt == null ? now : savedAt;
        if (conditions.takeBegan()
                || saveSoon
                || samplesUntilSave <= 0
                || now.secondsSince(savedAt) >= MOST_UNSAVED_SECONDS) {
            save();
            savedAt = now;
        }
    }

    /** A model that could not be read is never written over. */
    void save() {
        saveSoon = false;
        samplesUntilSave = MOST_UNSAVED_SAMPLES;
        machine.findings().ongoing().ifPresent(context.episodes()::keep);
        if (recalled && worthKeeping && scorer instanceof Detector detector) {
            context.memory()
                    .keep(
                            uuid,
                            () -> SavedFields.add(
                                    detector.state(), machine.findings(), sampler.boot(), conditions.held()));
        }
    }

    /** Whether it goes on with that episode, or may once its model has been read. */
    boolean carriesOn(Episode episode) {
        return !recalled
                || machine.findings()
                        .ongoing()
                        .filter(own -> own.id().equals(episode.id()))
                        .isPresent();
    }

    /** The sample that speaks for the present, if any does. */
    @Nullable
    Sample latest() {
        return latest;
    }

    Machine machine() {
        return machine;
    }

    BurstState burst() {
        return bursts.state();
    }

    private Scorer freshScorer() {
        return context.policy()
                .method()
                .scorer(Feature.METRICS, context.policy().warmUp());
    }

    private void obeyRule() {
        if (!rule.watch()) {
            machine.interrupt();
        }
        if (scorer instanceof Detector detector
                && detector.sensitivity() != rule.sensitivity().factor()) {
            scorer = detector.withSensitivity(rule.sensitivity().factor());
            machine.replace(scorer);
        }
    }

    /** Until the answer comes, a fresh model stands in. */
    private void recall(Identity identity) {
        Memory.Recall recall = context.memory().recall(uuid);
        recalled = !recall.pending();
        DetectorState saved = recall.state();
        if (saved == null) {
            return;
        }
        context.episodes().recall();
        machine.interrupt();
        Detector detector =
                Detector.restore(saved, Feature.METRICS, context.policy().warmUp());
        scorer = detector;
        machine = new Machine(
                identity,
                Feature.METRICS,
                detector,
                this,
                SavedFields.past(
                        saved,
                        Detector.lastEpochSecondsOf(saved),
                        context.episodes().latestOf(uuid).orElse(null)));
        sampler.resumeFrom(SavedFields.boot(saved, Detector.lastEpochSecondsOf(saved)));
        conditions.resumeFrom(SavedFields.conditions(saved));
        worthKeeping = true;
    }
}
