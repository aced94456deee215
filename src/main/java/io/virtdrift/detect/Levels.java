package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Resource;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts each sample on its metrics' scales, and knows where each metric usually and lately is. It gives three series for each
 * metric, all of which are worse when higher: its level, its jump above the last hour, and its fall.
 */
final class Levels {
    /** In a series that has no value now. It ends any stay, and sets no record. */
    static final float MISSING = Float.NEGATIVE_INFINITY;

    static final int LEVEL = 0;
    static final int JUMP = 1;
    static final int FALL = 2;
    static final int KINDS = 3;

    /** Keeps sums and differences within a float. */
    private static final double LARGEST = 1e30;

    private static final double LEAST_STEP = 1e-6;

    private final Tuning tuning;
    private final int count;
    private final int memory;
    private final Scale[] scales;
    private final @Nullable Resource[] resources;
    private final double[] units;
    private final double[] held;
    private final double[] missingSeconds;
    private final double[] now;
    private final double[] smooth;
    private final double[] recent;
    private final double[] usual;
    private final double[] variances;
    private final double[] learnedSeconds;
    private final float[] series;
    private final float[] state;
    private final Set<Resource> excused = EnumSet.noneOf(Resource.class);

    Levels(List<String> metrics, Tuning tuning) {
        if (metrics.isEmpty()) {
            throw new IllegalArgumentException("a detector needs at least one metric");
        }
        this.tuning = tuning;
        count = metrics.size();
        scales = metrics.stream()
                .map(name -> Feature.named(name).map(Scale::of).orElse(Scale.OTHER))
                .toArray(Scale[]::new);
        resources = metrics.stream()
                .map(name -> Feature.named(name).map(Feature::resource).orElse(null))
                .toArray(Resource[]::new);
        memory = Arrays.stream(scales).map(Scale::role).toList().indexOf(Scale.Role.MEMORY);
        units = new double[count];
        held = unknown();
        missingSeconds = new double[count];
        now = unknown();
        smooth = unknown();
        recent = unknown();
        usual = unknown();
        variances = new double[count];
        learnedSeconds = new double[count];
        series = new float[KINDS * count];
        state = new float[count];
    }

    /** The next sample's symptoms on this resource are the machine's own doing. */
    void excuse(Resource resource) {
        excused.add(resource);
    }

    void observe(double[] values, double staySeconds) {
        double smoothing = 1 - Math.exp(-staySeconds / tuning.times().smoothing());
        for (int metric = 0; metric < count; metric++) {
            hold(metric, values[metric], staySeconds);
            Scale scale = scales[metric];
            now[metric] = scale.rise().toSteps(held[metric]);
            smooth[metric] = toward(smooth[metric], now[metric], smoothing);
            series[metric] = orMissing(now[metric]);
            series[JUMP * count + metric] =
                    scale.role() == Scale.Role.MEMORY ? MISSING : orMissing(now[metric] - recent[metric]);
            series[FALL * count + metric] =
                    scale.fall() == null ? MISSING : orMissing(-scale.fall().toSteps(held[metric]));
            if (scale.map() != null) {
                state[metric] = (float) toward(
                        state[metric],
                        scale.map().toSteps(held[metric]),
                        Float.isNaN(state[metric]) || learnedSeconds[metric] == 0 ? 1 : smoothing);
            } else {
                state[metric] = Float.NaN;
            }
            Resource resource = resources[metric];
            if (resource != null && scale.fall() != null && worksHard(metric)) {
                excused.add(resource);
            }
        }
        hideExcusedSymptoms();
    }

    /** A level that fills much of each day, such as that of office hours, is no hard work, however far above the night's. */
    private boolean worksHard(int metric) {
        double above = Math.max(now[metric], smooth[metric]) - usual[metric];
        return smooth[metric] - usual[metric] > tuning.harm().ownLoad()
                && (learnedSeconds[metric] < tuning.times().usual()
                        || above > tuning.harm().ownLoadDeviations() * Math.sqrt(variances[metric]));
    }

    private void hideExcusedSymptoms() {
        for (int metric = 0; metric < count && !excused.isEmpty(); metric++) {
            // A program that starts, or works harder, pages its files in.
            Resource cause = resources[metric] == Resource.MEMORY ? Resource.CPU : resources[metric];
            if (scales[metric].role() == Scale.Role.SYMPTOM && excused.contains(cause)) {
                series[metric] = MISSING;
                series[JUMP * count + metric] = MISSING;
            }
        }
        excused.clear();
    }

    /** A column that is no feature is measured in multiples of its first value that is not zero, so its unit makes no difference. */
    private void hold(int metric, double value, double staySeconds) {
        if (!Double.isFinite(value)) {
            missingSeconds[metric] += staySeconds;
            held[metric] = missingSeconds[metric] > tuning.times().missing() ? Double.NaN : held[metric];
            return;
        }
        missingSeconds[metric] = 0;
        units[metric] = resources[metric] != null ? 1 : units[metric] == 0 ? Math.abs(value) : units[metric];
        double scaled = value == 0 ? 0 : value / units[metric];
        boolean hasStep =
                scales[metric].role() == Scale.Role.UNKNOWN && usual[metric] * usual[metric] + variances[metric] > 0;
        if (hasStep) {
            double reach = tuning.limits().otherReach() * step(metric);
            scaled = Math.max(usual[metric] - reach, Math.min(usual[metric] + reach, scaled));
        }
        held[metric] = (float) (Math.abs(scaled) < LARGEST ? scaled : Math.copySign(LARGEST, scaled));
    }

    /** Learns the latest sample. A metric that is in alarm, or about to be, keeps its levels, and unless there is harm learns only how it varies. */
    void learn(SampleClock clock, boolean[] alarmed, boolean harmful) {
        double recentShare = clock.share(tuning.times().recent());
        double usualShare = clock.share(tuning.times().usual());
        for (int metric = 0; metric < count; metric++) {
            // Harm also holds load down, whose return would then be a jump.
            if (Double.isNaN(now[metric]) || (harmful && (alarmed[metric] || now[metric] < recent[metric]))) {
                continue;
            }
            learnedSeconds[metric] += clock.seconds();
            // At first each is the plain mean of what has been seen.
            double young = clock.seconds() / learnedSeconds[metric];
            double share = young > usualShare ? young : usualShare;
            if (!alarmed[metric]) {
                recent[metric] = toward(recent[metric], now[metric], young > recentShare ? young : recentShare);
                usual[metric] = toward(usual[metric], now[metric], share);
            }
            double gap = now[metric] - usual[metric];
            variances[metric] = toward(variances[metric], gap * gap, share);
        }
    }

    /** The present levels of these metrics are the usual ones from now on. */
    void accept(boolean[] alarmed) {
        for (int metric = 0; metric < count; metric++) {
            if (alarmed[metric] && !Double.isNaN(smooth[metric])) {
                recent[metric] = smooth[metric];
                usual[metric] = smooth[metric];
            }
        }
    }

    /** After a gap or a restart, the last hour says nothing of the next. */
    void forgetRecent() {
        Arrays.fill(recent, Double.NaN);
        Arrays.fill(smooth, Double.NaN);
        Arrays.fill(held, Double.NaN);
    }

    /** The size of one step in the metric's series: 1 for a feature, and for another column drawn from how it varies. */
    double step(int metric) {
        if (scales[metric].role() != Scale.Role.UNKNOWN) {
            return 1;
        }
        return LEAST_STEP
                + tuning.limits().otherDeviations() * Math.sqrt(variances[metric])
                + (Double.isNaN(usual[metric]) ? 0 : tuning.limits().otherShare() * Math.abs(usual[metric]));
    }

    /** The machine's smoothed state on the map's axes, with NaN for what is no part of it. The array is reused. */
    float[] state() {
        return state;
    }

    Scale scale(int metric) {
        return scales[metric];
    }

    /** In the metric's own unit; NaN if missing. */
    double value(int metric) {
        return held[metric] * units[metric];
    }

    /** In the metric's own unit; NaN if it has never been seen. */
    double usualValue(int metric) {
        return scales[metric].rise().toValue(usual[metric]) * units[metric];
    }

    /** In steps; NaN if it has never been seen. */
    double usual(int metric) {
        return usual[metric];
    }

    double variance(int metric) {
        return variances[metric];
    }

    /** Those of the latest sample, kind by kind. The array is reused. */
    float[] series() {
        return series;
    }

    int count() {
        return count;
    }

    /** The metric that is the use of memory; negative if there is none. */
    int memory() {
        return memory;
    }

    /** Starts a metric at what is known of it from elsewhere, in steps. */
    void start(int metric, double level, double variance) {
        usual[metric] = level;
        variances[metric] = variance;
        learnedSeconds[metric] = tuning.times().usual();
    }

    void keep(Archive archive) {
        archive.perMetric("metrics.unit", units);
        archive.perMetric("levels.held", held);
        archive.perMetric("levels.missing-seconds", missingSeconds);
        archive.perMetric("levels.smooth", smooth);
        archive.perMetric("levels.recent", recent);
        archive.perMetric("levels.usual", usual);
        archive.perMetric("levels.variance", variances);
        archive.perMetric("levels.learned-seconds", learnedSeconds);
        archive.interleaved("levels.state", state);
    }

    private double[] unknown() {
        double[] values = new double[count];
        Arrays.fill(values, Double.NaN);
        return values;
    }

    private static float orMissing(double value) {
        return Double.isNaN(value) ? MISSING : (float) value;
    }

    /** An average that has no value yet starts at the first, and a missing value leaves it be. */
    private static double toward(double average, double value, double share) {
        if (Double.isNaN(average) || Double.isNaN(value)) {
            return Double.isNaN(value) ? average : value;
        }
        return average + share * (value - average);
    }

    /** How many deviations the metric may yet go beyond its records by chance. It vanishes with age. */
    double doubt(int metric) {
        return tuning.limits().doubt()
                * Math.sqrt(tuning.times().young() / Math.max(tuning.times().young(), learnedSeconds[metric]));
    }

    /** NaN for a metric that is no part of the map. */
    float usualOnMap(int metric) {
        return usualOn(scales[metric].map(), metric);
    }

    /** Where the metric's series of falls usually is. */
    float usualFall(int metric) {
        return orMissing(-usualOn(scales[metric].fall(), metric));
    }

    /** The machine has changed, so the next samples say more about its levels than all before. */
    void expectChange() {
        Arrays.fill(learnedSeconds, 0);
    }

    private float usualOn(Scale.@Nullable Axis axis, int metric) {
        return axis == null
                ? Float.NaN
                : (float) axis.toSteps(scales[metric].rise().toValue(usual[metric]));
    }
}
