package io.virtdrift.detect;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Sees several metrics depart a little at once, though each is within its own limits. It weighs symptoms, and the columns that
 * may be symptoms. Loads are left out: they always move together, and a job would alarm whenever it ran late.
 */
final class Joint {
    private static final double LARGEST_PRODUCT = 1e200;

    private final Tuning tuning;
    private final Tuning.JointRules rules;
    private final Levels levels;
    private final int[] members;
    private final float[][] hourly;
    private final float[] hourSeconds = new float[FallRecords.HOURS];
    private final double[] drifts;
    private final double[] latest;
    private final double[] departures;
    private final RiseRecords peaks;
    private double present;
    private double brief;
    private double lasting;
    private double limit = Double.POSITIVE_INFINITY;
    private int farthest;

    Joint(Tuning tuning, Levels levels) {
        this.tuning = tuning;
        this.levels = levels;
        rules = tuning.joint();
        Set<Scale.Role> roles = EnumSet.of(Scale.Role.SYMPTOM, Scale.Role.UNKNOWN);
        members = IntStream.range(0, levels.count())
                .filter(metric -> roles.contains(levels.scale(metric).role()))
                .toArray();
        hourly = new float[FallRecords.HOURS][levels.count()];
        drifts = new double[levels.count()];
        latest = new double[levels.count()];
        departures = new double[levels.count()];
        peaks = new RiseRecords(tuning.times().memoryDays(), 1);
        Arrays.stream(hourly).forEach(hour -> Arrays.fill(hour, Float.NaN));
    }

    void observe(SampleClock clock) {
        double hours = clock.epochSeconds() / Tuning.HOUR - 0.5;
        int earlier = Math.floorMod((long) Math.floor(hours), FallRecords.HOURS);
        float[] before = hourly[earlier];
        float[] after = hourly[(earlier + 1) % FallRecords.HOURS];
        double onward = hours - Math.floor(hours);
        double share = clock.share(rules.brief());
        double widest = 1;
        double product = 1;
        present = 0;
        for (int metric : members) {
            float level = levels.series()[metric];
            departures[metric] = 0;
            if (level != Levels.MISSING && !Double.isNaN(levels.usual(metric))) {
                double expected = before[metric] + onward * (after[metric] - before[metric]);
                departures[metric] = level
                        - drifts[metric]
                        - (Double.isNaN(expected) || clock.day() == 0 ? levels.usual(metric) : expected);
                double weight = weigh(metric, departures[metric], level - latest[metric]);
                latest[metric] += share * (level - latest[metric]);
                // One logarithm serves for many metrics, for as long as their product fits.
                present += product > LARGEST_PRODUCT ? Math.log(product) : 0;
                product = product > LARGEST_PRODUCT ? weight : product * weight;
                farthest = weight > widest ? metric : farthest;
                widest = weight > widest ? weight : widest;
            }
        }
        present += Math.log(product);
        brief += share * (present - brief);
        lasting += clock.share(rules.lasting()) * (Math.min(present, limit) - lasting);
    }

    /** From 1 up. Only its logarithm counts, so that many small departures outweigh one that is large. */
    private double weigh(int metric, double fromHour, double sudden) {
        boolean symptom = levels.scale(metric).role() == Scale.Role.SYMPTOM;
        if (symptom && fromHour <= 0) {
            return 1;
        }
        // A metric on its way back is no news.
        double away = sudden * fromHour > 0 ? sudden : 0;
        double least = symptom ? rules.symptomSteps() : rules.shareOfLevel() * levels.usual(metric);
        double yardstickSquared =
                rules.deviations() * rules.deviations() * levels.variance(metric) + least * least + rules.leastSquare();
        double squared = fromHour * fromHour + rules.suddenWeight() * away * away;
        // A symptom that is far out has its own alarm, which asks that it stay.
        double most = symptom ? tuning.stays().get(0).margin() : Double.POSITIVE_INFINITY;
        return 1 + (squared < most * most ? squared : most * most) / yardstickSquared;
    }

    /** The evidence, in limits. Above 1 is an alarm. */
    float sustained() {
        return (float) ((brief + lasting) / limit);
    }

    /** The same for the latest sample alone. */
    float present() {
        return (float) (present / limit);
    }

    /** The metric that weighs most. */
    int farthest() {
        return farthest;
    }

    void learn(SampleClock clock) {
        int hour = clock.hour();
        float[] means = hourly[hour];
        hourSeconds[hour] = (float)
                Math.min(hourSeconds[hour] + clock.seconds(), tuning.times().memoryDays() * Tuning.HOUR / 2);
        double share = clock.seconds() / Math.max(clock.seconds(), hourSeconds[hour]);
        double driftShare = clock.share(rules.lasting());
        for (int metric : members) {
            float level = levels.series()[metric];
            if (level != Levels.MISSING) {
                means[metric] =
                        Float.isNaN(means[metric]) ? level : (float) (means[metric] + share * (level - means[metric]));
                drifts[metric] += driftShare * departures[metric];
            }
        }
        peaks.learn(clock.day(), 0, (float) (brief + lasting), false);
    }

    void beginDay(long day) {
        peaks.forget(day);
        refresh(day);
    }

    /** The first day's peak is of the time before its hours were known, so the limit waits for a second. */
    void refresh(long day) {
        float typical = peaks.habitual(0, day);
        double margin = (rules.dayFactor() - 1) * typical + rules.least();
        limit = day < 2 || typical == Levels.MISSING
                ? Double.POSITIVE_INFINITY
                : typical + margin / tuning.sensitivity();
    }

    /** The present levels are the expected ones from now on. */
    void accept() {
        Arrays.setAll(drifts, metric -> drifts[metric] + departures[metric]);
        Arrays.fill(departures, 0);
    }

    void interrupt() {
        brief = 0;
        lasting = 0;
    }

    void keep(Archive archive) {
        archive.interleaved("joint.hourly", hourly);
        archive.shared("joint.hour-seconds", hourSeconds);
        archive.perMetric("joint.drift", drifts);
        archive.perMetric("joint.latest", latest);
        peaks.keep(archive.whole(), "joint");
        brief = archive.number("joint.brief", brief);
        lasting = archive.number("joint.lasting", lasting);
        limit = archive.number("joint.limit", limit);
        farthest = Math.floorMod(archive.count("joint.farthest", farthest), levels.count());
    }
}
