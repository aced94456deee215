package io.virtdrift.detect;

import io.virtdrift.sample.Resource;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Learns one machine's normal, and says whether each sample departs from it, and whether that harms it. This class only
 * sequences the mechanisms, which docs/detection.md describes.
 */
public final class Detector implements Scorer {
    private static final String SENSITIVITY = "tuning.sensitivity";

    private final List<String> metrics;
    private final Tuning tuning;
    private final WarmUp warmUp;
    private final SampleClock clock = new SampleClock();
    private final Levels levels;
    private final Records records;
    private final Novelty novelty;
    private final Joint joint;
    private final LeakWatch leak;
    private final Verdict verdict;
    private final Judge judge;
    private final Acceptance acceptance;

    private final double[] observed;
    private final boolean[] suspect;
    private boolean accepted;
    private long samples;

    /** A metric with the name of a {@link Feature} has that feature's scale; any other name works too. */
    public Detector(List<String> metrics, Duration warmUp) {
        this(metrics, warmUp, Tuning.DEFAULT);
    }

    public Detector(List<String> metrics, Duration warmUp, Tuning tuning) {
        this.metrics = List.copyOf(metrics);
        this.tuning = tuning;
        this.warmUp = new WarmUp(warmUp);
        levels = new Levels(metrics, tuning);
        records = new Records(tuning, levels);
        novelty = new Novelty(tuning, levels);
        joint = new Joint(tuning, levels);
        leak = new LeakWatch(tuning.leak());
        verdict = new Verdict(metrics, tuning);
        judge = new Judge(tuning, levels, records, verdict);
        acceptance = new Acceptance(tuning);

        observed = new double[metrics.size()];
        suspect = new boolean[metrics.size()];
        Arrays.fill(observed, Double.NaN);
    }

    /** Continues exactly where {@code state} was taken. Those of today's metrics that it lacks start afresh. */
    public static Detector restore(DetectorState state, List<String> metrics, Duration warmUp) {
        return restore(state, metrics, warmUp, state.number(SENSITIVITY, 1));
    }

    private static Detector restore(DetectorState state, List<String> metrics, Duration warmUp, double sensitivity) {
        Detector detector = new Detector(metrics, warmUp, Tuning.DEFAULT.withSensitivity(sensitivity));
        Archive archive = Archive.restoring(state, detector.metrics());
        detector.keep(archive);
        if (VersionOneModel.is(state)) {
            new VersionOneModel(archive, detector.metrics(), detector.levels)
                    .teach(detector.records, detector.novelty, detector.tuning);
            detector.leak.takePeaksAsLasting(archive);
            detector.records.refresh(detector.clock);
        }
        return detector;
    }

    /** One that has learned the same, and judges by that sensitivity.  */
    public Detector withSensitivity(double sensitivity) {

        Detector other = restore(state(), metrics, warmUp.length(), sensitivity);
        other.records.refresh(other.clock);
        other.joint.refresh(clock.day());
        return other;
    }

    @Override
    public void observe(double epochSeconds, double elapsedSeconds, double[] values) {
        System.arraycopy(values, 0, observed, 0, observed.length);
        clock.advance(epochSeconds, elapsedSeconds);
        accepted = false;
        warmUp.advance(clock.seconds());
        if (warmUp.isBooting() || clock.seconds() == 0) {
            return;
        }
        if (clock.isAfterGap()) {
            levels.forgetRecent();
        }
        double staySeconds = Math.max(clock.seconds(), tuning.times().leastSample());
        levels.observe(observed, staySeconds);
        records.observe(staySeconds);
        novelty.observe(staySeconds);
        joint.observe(clock);
        if (ready()) {
            leak.observe(levels.memory() < 0 ? Double.NaN : observed[levels.memory()], clock.seconds());
            boolean wasHarmed = verdict.harm() != Harm.NONE;
            judge.judge(novelty, joint, leak, clock, staySeconds);
            // The joint evidence would otherwise raise an alarm for harm that is over.
            if (wasHarmed && verdict.harm() == Harm.NONE) {
                joint.interrupt();
            }
            acceptIfDue();
        }
        learn();
        samples++;
    }

    /** A leak is never accepted: it ends when memory stops climbing. */
    private void acceptIfDue() {
        acceptance.follow(verdict, clock.seconds());
        if (acceptance.isDue(verdict) && !leak.isLeaking()) {
            takeAsNormal();
            accepted = true;
        }
    }

    @Override
    public void accept() {
        if (ready()) {
            records.learnPresent(clock, verdict.alarmed());
            leak.dismiss();
            takeAsNormal();
        }
    }

    private void takeAsNormal() {
        levels.accept(verdict.alarmed());
        records.learnAtOnce(clock, verdict.alarmed());
        novelty.accept(clock.day());
        joint.accept();
        endAlarms();
    }

    private void learn() {
        boolean[] alarmed = verdict.alarmed();
        Lesson lesson = Lesson.of(verdict, acceptance, clock.day());
        boolean harmful = lesson == Lesson.NOTHING;
        boolean silent = harmful && verdict.harm() == Harm.SILENT;
        for (int metric = 0; metric < alarmed.length; metric++) {
            if (alarmed[metric] || silent) {
                records.limitLesson(metric, lesson.forRecords(clock.day()));
            }
            suspect[metric] = alarmed[metric] || (ready() && records.isFarOut(metric));
        }
        levels.learn(clock, suspect, harmful);
        novelty.learn(clock.seconds(), lesson, clock.day());
        if (!harmful) {
            joint.learn(clock);
        }
        if (clock.watch()) {
            records.beginDay(clock.day());
            joint.beginDay(clock.day());
            novelty.map().forgetBefore(clock.day() - tuning.times().memoryDays());
        }
        if (ready() && samples > 0) {
            records.learn(clock, alarmed);
        } else {
            records.learnAtOnce(clock, alarmed);
            novelty.teach(levels.state(), clock.day());
        }
    }

    private void endAlarms() {
        judge.clear();
        acceptance.clear();
        records.interrupt();
        novelty.window().clear();
        joint.interrupt();
    }

    /** What was normal before stays known. */
    @Override
    public void settle() {
        warmUp.restart();
        levels.expectChange();
        leak.expectRefill();
        interrupt();
    }

    @Override
    public void interrupt() {
        endAlarms();
        levels.forgetRecent();
    }

    @Override
    public void excuse(Resource resource) {
        levels.excuse(resource);
    }

    @Override
    public void rescaleMemory(double factor) {
        leak.rescale(factor);
    }

    @Override
    public boolean ready() {
        return warmUp.isOver();
    }

    /** How near the machine is to its nearest limit, which is at 1. */
    @Override
    public double score() {
        return ready() ? verdict.score() : Double.NaN;
    }

    @Override
    public double threshold() {
        return ready() ? 1 : Double.NaN;
    }

    @Override
    public boolean anomalous() {
        return verdict.isAnomalous();
    }

    @Override
    public boolean deviating() {
        return verdict.isDeviating();
    }

    @Override
    public Harm harm() {
        return verdict.harm();
    }

    @Override
    public boolean acceptedChange() {
        return accepted;
    }

    @Override
    public String topMetric() {
        return metrics.get(verdict.leader());
    }

    @Override
    public Assessment assessment() {
        double[] shares = verdict.shares();
        List<Cause> causes = IntStream.range(0, shares.length)
                .mapToObj(metric -> new Cause(metrics.get(metric), observed[metric], usual(metric), shares[metric]))
                .sorted(Comparator.comparingDouble(Cause::share).reversed())
                .toList();
        return new Assessment(
                ready(),
                warmUp.doneRatio(),
                score(),
                threshold(),
                anomalous(),
                anomalous() && !deviating(),
                harm(),
                causes,
                leak.secondsLeft(),
                samples,
                neuron());
    }

    /** Until a metric has been learned, its present value is the best guess. */
    private double usual(int metric) {
        double usual = levels.usualValue(metric);
        return Double.isNaN(usual) ? observed[metric] : usual;
    }

    /** The wall clock's time at the latest sample that it learned; 0 before the first. */
    public static double lastEpochSecondsOf(DetectorState state) {
        return state.number(SampleClock.EPOCH_FIELD, 0);
    }

    @Override
    public int neuron() {
        return novelty.map().winner();
    }

    @Override
    public MapView map() {
        return novelty.map().view();
    }

    public static double watchedSecondsOf(DetectorState state) {
        return state.number(SampleClock.WATCHED_FIELD, 0);
    }

    /** The time that all the samples which it has learned cover. */
    public double watchedSeconds() {
        return clock.watchedSeconds();
    }

    public double sensitivity() {
        return tuning.sensitivity();
    }

    public List<String> metrics() {
        return metrics;
    }

    /** A deep copy of all that has been learned. */
    public DetectorState state() {
        Archive archive = Archive.saving(metrics);
        keep(archive);
        archive.number(SENSITIVITY, tuning.sensitivity());
        return archive.state();
    }

    private void keep(Archive archive) {
        warmUp.keep(archive);
        clock.keep(archive);
        levels.keep(archive);
        records.keep(archive);
        novelty.keep(archive);
        joint.keep(archive);
        leak.keep(archive);
        verdict.keep(archive);
        judge.keep(archive);
        acceptance.keep(archive);
        archive.perMetric("observed", observed);
        samples = archive.count("samples", samples);
    }
}
