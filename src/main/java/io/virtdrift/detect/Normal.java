package io.virtdrift.detect;

import java.util.Arrays;

/**
 * A machine's normal, and each metric's deviation from it. A deviation is chiefly the distance to the map's nearest
 * neuron; to that come the distance to the daily rhythm, any sudden jump, and the rarity of the three together.
 */
final class Normal {
    private static final double RHYTHM_WEIGHT = 0.7;
    private static final double JUMP_WEIGHT = 0.2;
    private static final double RARITY_WEIGHT = 0.35;
    /** A feature's deviation must be about this large before its rarity counts. */
    private static final double MATERIAL = 1.3;
    /** That of another metric needs far less, but the tail of slight noise is no news. */
    private static final double MATERIAL_OF_OTHERS = 0.1;
    /** How much of a jump has become the metric's present course a minute later. */
    private static final double COURSE_PER_MINUTE = 0.6;
    /** The winner is chosen mostly by the metrics that the map predicts well; this bounds their advantage. */
    private static final double LEAST_MAP_ERROR = 0.15;

    private final Metrics metrics;
    private final Spread spread;
    private final KnownStates states;
    private final DailyRhythm rhythm;
    private final Rarity rarity;
    private final Lingering lingering;
    private final ResidualScale offMap;
    private final ResidualScale offRhythm;
    private final ResidualScale offCourse;
    /** Where each metric has just been, relative to its rhythm. */
    private final double[] courses;

    private final double[] usual;
    private final double[] sample;
    private final double[] known;
    private final double[] factors;
    private final double[] deviations;

    Normal(Metrics metrics) {
        int count = metrics.count();
        this.metrics = metrics;
        spread = new Spread(metrics);
        states = new KnownStates(count);
        rhythm = new DailyRhythm(count);
        rarity = new Rarity(count);
        lingering = new Lingering(count);
        offMap = new ResidualScale("map", metrics, 1, 3);
        offRhythm = new ResidualScale("rhythm", metrics, 1, 4);
        offCourse = new ResidualScale("course", metrics, 0.01, 8);
        courses = new double[count];
        usual = new double[count];
        sample = new double[count];
        known = new double[count];
        factors = new double[count];
        deviations = new double[count];
        Arrays.fill(usual, Double.NaN);
    }

    /**
     * Each metric's deviation, in an array that is reused: NaN for one that is missing or too new to judge.
     *
     * @param inDoubt whether the daily rhythm may be out of date
     */
    double[] compare(double[] values, SampleClock pace, boolean inDoubt) {
        for (int metric = 0; metric < sample.length; metric++) {
            sample[metric] = metrics.toModel(metric, values[metric]);
            known[metric] = spread.knows(metric) ? sample[metric] : Double.NaN;
            factors[metric] = 1 / Math.sqrt(spread.squared(metric) * (LEAST_MAP_ERROR + offMap.error(metric)));
        }
        states.match(known, factors);
        rhythm.turnTo(pace);
        double courseShare = pace.share(COURSE_PER_MINUTE);
        for (int metric = 0; metric < sample.length; metric++) {
            usual[metric] = spread.minutes(metric) == 0
                    ? Double.NaN
                    : inDoubt ? rhythm.recent(metric) : rhythm.expected(metric);
            deviations[metric] =
                    Double.isNaN(known[metric]) ? Double.NaN : deviation(metric, inDoubt, courseShare, pace);
        }
        return deviations;
    }

    private double deviation(int metric, boolean inDoubt, double courseShare, SampleClock pace) {
        double value = sample[metric];
        double spreadSquared = spread.squared(metric);
        double fromRhythm = value - (inDoubt ? rhythm.kindest(metric, value) : usual[metric]);
        double byMap = offMap.measure(metric, value - states.expected(metric), spreadSquared);
        double byRhythm = offRhythm.measure(metric, fromRhythm, spreadSquared);
        double unexcused = lingering.unexcused(metric, byRhythm, states, pace);
        double distance = (unexcused > byMap ? unexcused : byMap)
                + RHYTHM_WEIGHT * byRhythm
                + JUMP_WEIGHT * offCourse.measure(metric, fromRhythm - courses[metric], spreadSquared);
        courses[metric] = Average.toward(courses[metric], fromRhythm, courseShare);
        double rare = rarity.observe(metric, distance, pace.minutes());
        if (rare == 0) {
            return distance;
        }
        double material = Math.min(1, distance / (metrics.immaterial(metric) > 0 ? MATERIAL : MATERIAL_OF_OTHERS));
        return distance + RARITY_WEIGHT * rare * material * material;
    }

    /** Learns the sample that was compared last. */
    void learn(SampleClock pace, Guard.Mode mode) {
        boolean guarded = mode == Guard.Mode.WARY;
        double sizeWeight = pace.minutes() * mode.sizeShare();
        double stateWeight = pace.minutes() * mode.stateShare();
        for (int metric = 0; metric < sample.length; metric++) {
            if (Double.isNaN(sample[metric])) {
                continue;
            }
            if (!spread.knows(metric)) {
                meet(metric, pace.minutes());
            } else if (mode != Guard.Mode.CLOSED) {
                known[metric] = spread.tamed(metric, sample[metric]);
                spread.learn(metric, known[metric], sizeWeight, guarded);
                rhythm.learn(metric, known[metric], stateWeight, guarded);
                double learnedMinutes = guarded ? Double.POSITIVE_INFINITY : spread.minutes(metric);
                offMap.learn(metric, sizeWeight, learnedMinutes);
                offRhythm.learn(metric, sizeWeight, learnedMinutes);
                offCourse.learn(metric, sizeWeight, learnedMinutes);
            }
        }
        if (mode != Guard.Mode.CLOSED) {
            states.learn(known, stateWeight, mode);
        }
    }

    private void meet(int metric, double weight) {
        spread.learn(metric, sample[metric], weight, false);
        rhythm.learn(metric, sample[metric], weight, false);
        states.start(metric, spread.mean(metric));
    }

    /** The machine has changed, so the next samples say more about its level than the last hours do. */
    void expectChange() {
        rhythm.forgetRecent();
        spread.loosen();
    }

    /** The latest value of each metric, in the model's units. */
    double[] sample() {
        return sample;
    }

    /** What was expected of each at that time of day; NaN for one that has never been seen. */
    double[] usual() {
        return usual;
    }

    KnownStates states() {
        return states;
    }

    void keep(Archive archive) {
        spread.keep(archive);
        states.keep(archive);
        rhythm.keep(archive);
        rarity.keep(archive);
        lingering.keep(archive);
        offMap.keep(archive);
        offRhythm.keep(archive);
        offCourse.keep(archive);
        archive.perMetric("course.offset", courses);
    }
}
