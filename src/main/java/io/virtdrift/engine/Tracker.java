package io.virtdrift.engine;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.detect.Scorer;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.incident.Conditions;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Arrivals;
import io.virtdrift.sample.Boot;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Sample;
import io.virtdrift.sample.Sampler;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a VM or the host from reading to reading: it samples, scores, and recalls and saves the model. */
final class Tracker<R> implements Machine.Listener {
    /** With the sample and the write that follow, a crash costs under five minutes of learning. */
    private static final double MOST_UNSAVED_SECONDS = 240;

    private static final int MOST_UNSAVED_SAMPLES = 16;

    /** A VM that lives shorter than this, and never finishes its warm-up, leaves no file. */
    private static final double LEAST_SAVED_SECONDS = 300;

    /** What all trackers of one engine share. */
    record Context(
            Policy policy,
            Memory memory,
            EpisodeLog episodes,
            MarkLog marks,
            @Nullable Learner learner,
            Machine.Listener listener) {}

    private final UUID uuid;
    private final Context context;
    private final Sampler<R> sampler;
    private final BurstMeter bursts;
    private final Conditions conditions;
    private final Provenance provenance;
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

    Tracker(
            Identity identity,
            Context context,
            Sampler<R> sampler,
            Arrivals arrivals,
            Conditions conditions,
            Provenance provenance) {
        this.provenance = provenance;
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
        Boot bootBefore = sampler.boot();
        Sampler.Step step = sampler.next(reading);
        if (recalled && rule.watch() && !sampler.isSuspended()) {
            provenance.consider(step.moved(), modelSeconds(), () -> state(bootBefore), now);
        }
        if (step.restarted()) {
            give(now, Machine::settle);
            bursts.observe(null);
            saveSoon = true;
        }
        bursts.observe(packets);
        if (step.sample() != null && !rule.watch()) {
            latest = step.sample();
        } else if (step.sample() != null) {
            boolean wasReady = scorer.ready();
            Sample sample = step.sample();
            boolean bursting = bursts.takeBurstMark();
            give(sample.at(), model -> model.observe(sample, bursting));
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

    /** Takes up its past, once that has been learned. */
    void catchUp(VmDefinition vm, Marks marks, Moment now) {
        if (rule.watch()) {
            provenance.poll(vm, rule, marks, now, (learned, meanwhile) -> adopt(Identity.of(vm), learned, meanwhile));
        }
    }

    /** It is no longer followed. */
    void close() {
        machine.interrupt();
        save();
        provenance.cancel();
    }

    Origin origin() {
        return provenance.origin(modelSeconds());
    }

    /** Ends its episode, and takes its present levels as normal. */
    void accept(Moment now) {
        give(now, Machine::accept);
        saveSoon = true;
    }

    /** Ends its episode, and starts its model afresh. */
    void forget(Identity identity) {
        provenance.forget();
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
        if (recalled && worthKeeping && scorer instanceof Detector) {
            context.memory().keep(uuid, () -> state(sampler.boot()));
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

    private void give(Moment at, Consumer<Machine> event) {
        event.accept(machine);
        provenance.keep(at, event);
    }

    private DetectorState state(Boot boot) {
        return SavedFields.add(((Detector) scorer).state(), machine.findings(), boot, conditions.held())
                .with(provenance.fields());
    }

    private double modelSeconds() {
        return scorer instanceof Detector detector ? detector.watchedSeconds() : 0;
    }

    /** What happened meanwhile has been told once already, so it is played to the new model unheard. */
    private void adopt(Identity identity, Learner.Learned learned, Consumer<Machine> meanwhile) {
        double lastEpochSeconds = Detector.lastEpochSecondsOf(learned.model());
        scorer = Detector.restore(
                learned.model(), Feature.METRICS, context.policy().warmUp());
        Machine successor = new Machine(
                identity,
                Feature.METRICS,
                scorer,
                Machine.Listener.NONE,
                new Machine.Past(lastEpochSeconds, 0, 0, learned.ongoing()));
        if (sampler.restartedSince(SavedFields.boot(learned.model(), lastEpochSeconds))) {
            successor.settle();
        }
        meanwhile.accept(successor);
        successor.succeed(machine);
        machine = successor;
        worthKeeping = true;
        saveSoon = true;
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
        provenance.resumeFrom(saved);
        worthKeeping = true;
    }
}
