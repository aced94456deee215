package io.virtdrift.anomaly;

import io.virtdrift.model.Assessment;
import io.virtdrift.model.Cause;
import io.virtdrift.model.MapView;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Learns one machine's normal with an incremental self-organizing map, and scores each sample by its distance. */
public final class Detector implements Scorer {
    private static final int SIDE = 12;

    private final List<String> metrics;
    private final Scale[] scales;
    private final double warmUpSeconds;
    private final SelfOrganizingMap map;
    private final float[] hits = new float[SIDE * SIDE];
    private final double[] observed;
    private final double[] sample;
    private final double[] factors;
    private final double[] mean;
    private final double[] variance;
    private final double[] age;
    private final double[] level;
    private double seconds;
    private double score;
    private double highScore = 0.02;
    private double guardedMinutes;
    private boolean anomalous;
    private long samples;
    private long episodes;
    private int winner = -1;

    public Detector(List<String> metrics, Duration warmUp) {
        this.metrics = List.copyOf(metrics);
        int count = metrics.size();
        scales = metrics.stream().map(Scale::of).toArray(Scale[]::new);
        warmUpSeconds = warmUp.toMillis() / 1e3;
        map = new SelfOrganizingMap(SIDE, count);
        observed = new double[count];
        sample = new double[count];
        factors = new double[count];
        mean = new double[count];
        variance = new double[count];
        age = new double[count];
        level = new double[count];
    }

    /** Continues exactly where {@code state} was taken. */
    public static Detector restore(DetectorState state, Duration warmUp) {
        return restore(state, state.metrics(), warmUp);
    }

    /** Continues with today's metrics: those that {@code state} lacks start afresh, and the others keep their past. */
    public static Detector restore(DetectorState state, List<String> metrics, Duration warmUp) {
        Detector detector = new Detector(metrics, warmUp);
        detector.keep(Archive.restoring(state, detector.metrics));
        return detector;
    }

    @Override
    public void observe(double epochSeconds, double elapsedSeconds, double[] values) {
        double elapsed = elapsedSeconds > 0 ? Math.min(elapsedSeconds, 60) : 1;
        double minutes = elapsed / 60;
        seconds += elapsed;
        System.arraycopy(values, 0, observed, 0, observed.length);
        if (seconds < warmUpSeconds / 3) {
            return;
        }
        for (int metric = 0; metric < sample.length; metric++) {
            sample[metric] = scales[metric].toModel(values[metric]);
            if (age[metric] == 0 && !Double.isNaN(sample[metric])) {
                mean[metric] = sample[metric];
                for (int neuron = 0; neuron < hits.length; neuron++) {
                    map.set(metric, neuron, sample[metric]);
                }
            }
            factors[metric] = 1 / Math.sqrt(variance[metric] + scales[metric].leastVariance(mean[metric]));
        }
        winner = map.nearest(sample, factors);
        judge(minutes);
        learn(minutes);
    }

    private void judge(double minutes) {
        double quick = minutes * Math.max(1, Math.min(6, 600 / seconds));
        double sum = 0;
        for (int metric = 0; metric < sample.length; metric++) {
            double residual = (sample[metric] - map.weight(metric, winner)) * factors[metric];
            double part = Double.isNaN(residual) || (residual < 0 && scales[metric].onlyRises())
                    ? 0
                    : Math.log1p(Math.min(residual * residual, 1e4) / 9);
            level[metric] += (1 - Math.pow(0.75, quick)) * (Math.min(part, 3) - level[metric]);
            sum += part;
        }
        score += (1 - Math.pow(0.7, quick)) * (sum / sample.length - score);
        boolean was = anomalous;
        anomalous = ready() && Math.max(score / threshold(), level[top()]) > (was ? 0.7 : 1);
        episodes += anomalous && !was ? 1 : 0;
        highScore *= Math.exp(minutes * 0.005 * ((score > highScore ? 1 : 0) - 0.02));
    }

    private void learn(double minutes) {
        guardedMinutes = anomalous || (ready() && score > highScore) ? guardedMinutes + minutes : 0;
        boolean guarded = guardedMinutes > 0 && guardedMinutes < 180;
        for (int metric = 0; metric < sample.length; metric++) {
            if (!Double.isNaN(sample[metric])) {
                age[metric] += minutes;
                double rate = guarded ? minutes / 50_000 : minutes / Math.min(age[metric], 5000);
                double error = sample[metric] - mean[metric];
                mean[metric] += rate * error;
                variance[metric] += rate * (error * error - variance[metric]);
            }
        }
        double maturity = Math.min(1, seconds / 60_000);
        hits[winner] += (float) minutes;
        map.pull(
                sample,
                winner,
                minutes * (guarded ? 0.0005 : 0.5 * Math.pow(0.02, maturity)),
                6 * Math.pow(0.1, maturity));
        samples++;
    }

    /** The machine was resized or restarted, so a change of its normal is expected. */
    public void settle() {
        seconds = 0;
        anomalous = false;
        Arrays.fill(age, 0);
    }

    @Override
    public boolean ready() {
        return seconds >= warmUpSeconds;
    }

    @Override
    public double score() {
        return ready() ? score : Double.NaN;
    }

    @Override
    public double threshold() {
        return ready() ? Math.max(0.1, 2 * highScore) : Double.NaN;
    }

    @Override
    public boolean anomalous() {
        return anomalous;
    }

    @Override
    public String topMetric() {
        return metrics.get(top());
    }

    private int top() {
        int top = 0;
        for (int metric = 1; metric < level.length; metric++) {
            top = level[metric] > level[top] ? metric : top;
        }
        return top;
    }

    @Override
    public Assessment assessment() {
        double total = Arrays.stream(level).sum();
        List<Cause> causes = IntStream.range(0, level.length)
                .mapToObj(metric -> new Cause(
                        metrics.get(metric),
                        observed[metric],
                        age[metric] > 0 ? scales[metric].toReal(mean[metric]) : observed[metric],
                        total > 0 ? level[metric] / total : 0))
                .sorted(Comparator.comparingDouble(Cause::share).reversed())
                .toList();
        return new Assessment(
                ready(),
                ready() ? 1 : seconds / warmUpSeconds,
                score(),
                threshold(),
                anomalous,
                causes,
                Double.NaN,
                samples,
                episodes,
                0,
                winner);
    }

    public MapView map() {
        return new MapView(SIDE, hits.clone());
    }

    public List<String> metrics() {
        return metrics;
    }

    /** A deep copy of all that has been learned. */
    public DetectorState state() {
        Archive archive = Archive.saving(metrics);
        keep(archive);
        return archive.state();
    }

    private void keep(Archive archive) {
        map.keep(archive);
        archive.shared("hits", hits);
        archive.perMetric("observed", observed);
        archive.perMetric("mean", mean);
        archive.perMetric("variance", variance);
        archive.perMetric("age", age);
        archive.perMetric("level", level);
        seconds = archive.number("seconds", seconds);
        score = archive.number("score", score);
        highScore = archive.number("highScore", highScore);
        guardedMinutes = archive.number("guardedMinutes", guardedMinutes);
        anomalous = archive.flag("anomalous", anomalous);
        samples = archive.count("samples", samples);
        episodes = archive.count("episodes", episodes);
        winner = (int) archive.count("winner", winner);
    }
}
