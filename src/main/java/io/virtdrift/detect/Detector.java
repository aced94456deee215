package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Learns one machine's normal with an incremental self-organizing map, and scores each sample by its distance from
 * it. This class only sequences the mechanisms, which docs/detection.md describes.
 */
public final class Detector implements Scorer {
    private static final double UNREST_WEIGHT = 1.8;
    /** A young model learns so fast that it must be wary of a deviation this large before there is any alarm. */
    private static final double SUSPECT_DEVIATION = 0.7;
    /** A leak has no distance of its own, and is scored this many thresholds. */
    private static final double LEAK_RATIO = 1.5;

    private final Metrics metrics;
    private final WarmUp warmUp;
    private final SampleClock pace = new SampleClock();
    private final Trust trust = new Trust();
    private final Normal normal;
    private final Evidence evidence;
    private final Thresholds thresholds;
    private final Alarm alarm = new Alarm();
    private final LeakWatch leak = new LeakWatch();
    private final Guard guard = new Guard();
    private final Attribution attribution;
    private final Departure departure;
    private final double[] observed;
    private long samples;

    /** A metric with the name of a {@link Feature} is treated as that feature; any other name works too. */
    public Detector(List<String> metrics, Duration warmUp) {
        this.metrics = new Metrics(metrics);
        this.warmUp = new WarmUp(warmUp);
        normal = new Normal(this.metrics);
        evidence = new Evidence(metrics.size());
        thresholds = new Thresholds(this.metrics);
        attribution = new Attribution(this.metrics);
        departure = new Departure(metrics.size());
        observed = new double[metrics.size()];
        Arrays.fill(observed, Double.NaN);
    }

    /** Continues exactly where {@code state} was taken. Those of today's metrics that it lacks start afresh. */
    public static Detector restore(DetectorState state, List<String> metrics, Duration warmUp) {
        Detector detector = new Detector(metrics, warmUp);
        detector.keep(Archive.restoring(state, detector.metrics()));
        return detector;
    }

    @Override
    public void observe(double epochSeconds, double elapsedSeconds, double[] values) {
        System.arraycopy(values, 0, observed, 0, observed.length);
        pace.advance(epochSeconds, elapsedSeconds);
        if (pace.clockStepped()) {
            trust.upset();
        }
        warmUp.advance(pace);
        if (warmUp.isBooting()) {
            return;
        }
        trust.advance(pace);
        judge(normal.compare(observed, pace, trust.isInDoubt()));
        learn();
    }

    private void judge(double[] deviations) {
        if (!ready()) {
            evidence.clear();
            attribution.clear();
        }
        evidence.weigh(deviations, thresholds, pace);
        thresholds.adjust(evidence, trust, pace);
        if (ready()) {
            alarm.decide(evidence, thresholds, pace);
            int memory = metrics.positionOf(Feature.MEMORY_USED_RATIO);
            leak.observe(memory < 0 ? Double.NaN : observed[memory], pace);
        }
        attribution.weigh(deviations, normal, leak.isLeaking() && !alarm.isRaised(), pace);
        departure.observe(alarm.isRaised() || leak.isLeaking(), attribution.leader(), normal, pace);
    }

    private void learn() {
        boolean suspect = alarm.isOverThreshold() || (trust.isFirstDay() && evidence.largest() > SUSPECT_DEVIATION);
        Guard.Mode mode = guard.judge(alarm.isRaised(), suspect && ready(), pace);
        thresholds.learn(evidence, trust, alarm.isRaised() && !guard.hasGivenIn(), pace);
        normal.learn(pace, ready() ? mode : Guard.Mode.EAGER);
        samples++;
    }

    /** What was normal before stays known. */
    @Override
    public void settle() {
        warmUp.restart();
        trust.upset();
        normal.expectChange();
        leak.expectRefill();
        interrupt();
    }

    @Override
    public void interrupt() {
        evidence.clear();
        alarm.clear();
        departure.interrupt();
    }

    @Override
    public void rescaleMemory(double factor) {
        leak.rescale(factor);
    }

    @Override
    public boolean ready() {
        return warmUp.isOver();
    }

    /** Above the threshold whenever an episode starts, be it for the whole, for one metric or for a leak. */
    @Override
    public double score() {
        if (!ready()) {
            return Double.NaN;
        }
        double ratio = Math.max(thresholds.highestMetricRatio(evidence), leak.isLeaking() ? LEAK_RATIO : 0);
        double level = ratio > 1 ? Math.max(evidence.whole(), ratio * thresholds.ofWhole()) : evidence.whole();
        return level + UNREST_WEIGHT * evidence.unrest();
    }

    @Override
    public double threshold() {
        return ready() ? thresholds.ofWhole() + UNREST_WEIGHT * evidence.unrest() : Double.NaN;
    }

    @Override
    public boolean anomalous() {
        return departure.isOngoing();
    }

    @Override
    public boolean deviating() {
        return anomalous() && (alarm.isStrained() || leak.isLeaking());
    }

    @Override
    public boolean acceptedChange() {
        return departure.wasAccepted();
    }

    @Override
    public String topMetric() {
        return metrics().get(attribution.leader());
    }

    @Override
    public Assessment assessment() {
        double[] shares = attribution.shares();
        List<Cause> causes = IntStream.range(0, shares.length)
                .mapToObj(metric -> new Cause(metrics().get(metric), observed[metric], usual(metric), shares[metric]))
                .sorted(Comparator.comparingDouble(Cause::share).reversed())
                .toList();
        return new Assessment(
                ready(),
                warmUp.doneRatio(),
                score(),
                threshold(),
                anomalous(),
                causes,
                leak.secondsLeft(),
                samples,
                neuron());
    }

    /** Until a metric has been learned, its present value is the best guess. */
    private double usual(int metric) {
        return Double.isNaN(departure.usual(metric))
                ? observed[metric]
                : metrics.toReal(metric, departure.usual(metric));
    }

    /** The wall clock's time at the latest sample, also across a restore; 0 before the first. */
    public double lastEpochSeconds() {
        return pace.epochSeconds();
    }

    @Override
    public int neuron() {
        return normal.states().winner();
    }

    @Override
    public MapView map() {
        return normal.states().view();
    }

    public List<String> metrics() {
        return metrics.names();
    }

    /** A deep copy of all that has been learned. */
    public DetectorState state() {
        Archive archive = Archive.saving(metrics());
        keep(archive);
        return archive.state();
    }

    private void keep(Archive archive) {
        metrics.keep(archive);
        warmUp.keep(archive);
        pace.keep(archive);
        trust.keep(archive);
        normal.keep(archive);
        evidence.keep(archive);
        thresholds.keep(archive);
        alarm.keep(archive);
        leak.keep(archive);
        guard.keep(archive);
        attribution.keep(archive);
        departure.keep(archive);
        archive.perMetric("observed", observed);
        samples = archive.count("samples", samples);
    }
}
