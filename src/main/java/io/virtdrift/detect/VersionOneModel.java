package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns what a model of format version 1 learned into records and states. That model kept a map, each half hour's mean, and how
 * far each metric had strayed in each half hour of 15 days. Its warm-up, counts and leak watch keep their names, and need no
 * help.
 */
final class VersionOneModel {
    private static final String MAP = "map.weights";
    private static final int NEURONS = 100;
    private static final int HALF_HOURS = 48;
    private static final int HABIT_DAYS = 15;
    private static final double LOG_STEP = 0.3;

    /** The stored notch of a deviation of 0.5, half of the least that raised an alarm. */
    private static final int HABIT_NOTCH = 176;

    /** A job's size was not kept, so any size passes until it has run again. */
    private static final int DAYS_TO_RELEARN_A_JOB = 2;

    /** Means hide peaks and troughs: a record is taken to lie this many deviations above, or times below. */
    private static final double ALLOWANCE = 3;

    private final Levels levels;
    private final List<String> metrics;
    private final float[][] weights;
    private final float[] visits = new float[NEURONS];
    private final float[][] ring;
    private final float[][] masses;
    private final byte[][] habits;
    private final double[] minutes;
    private final double[] means;
    private final double[] variances;

    VersionOneModel(Archive archive, List<String> metrics, Levels levels) {
        this.levels = levels;
        this.metrics = metrics;
        int count = metrics.size();
        weights = new float[count][NEURONS];
        ring = new float[count][HALF_HOURS];
        masses = new float[count][HALF_HOURS];
        habits = new byte[count][HABIT_DAYS * HALF_HOURS];
        minutes = new double[count];
        means = new double[count];
        variances = new double[count];
        archive.perMetric(MAP, weights);
        archive.shared("map.visits", visits);
        archive.perMetric("rhythm.ring", ring);
        archive.perMetric("rhythm.mass", masses);
        archive.perMetric("habits.peaks", habits);
        archive.perMetric("spread.minutes", minutes);
        archive.perMetric("spread.mean", means);
        archive.perMetric("spread.variance", variances);
    }

    static boolean is(DetectorState state) {
        return state.fields().containsKey(MAP);
    }

    void teach(Records records, Novelty novelty, Tuning tuning) {
        // The day whose place is the last to be used again.
        int longAgo = tuning.times().memoryDays() - 2;
        for (int metric = 0; metric < metrics.size(); metric++) {
            if (minutes[metric] > 0) {
                Scale.Axis rise = levels.scale(metric).rise();
                double usual = rise.toSteps(value(metric, means[metric]));
                double deviation = rise.toSteps(value(metric, means[metric] + Math.sqrt(variances[metric]))) - usual;
                levels.start(metric, usual, deviation * deviation);
                for (StayLimits stay : records.stays()) {
                    teachRises(stay.rises(), metric, usual, longAgo);
                    teachFalls(stay.falls(), metric, longAgo);
                }
            }
        }
        teachStates(novelty);
    }

    private void teachRises(RiseRecords rises, int metric, double usual, long day) {
        double highest = means[metric] + ALLOWANCE * Math.sqrt(variances[metric]);
        float record = (float) levels.scale(metric).rise().toSteps(value(metric, highest));
        int jump = Levels.JUMP * metrics.size() + metric;
        rises.learn(day, metric, record, false);
        rises.learn(day, jump, (float) (record - usual), false);
        if (levels.scale(metric).fall() != null && hasJob(metric)) {
            rises.learn(DAYS_TO_RELEARN_A_JOB, metric, Float.MAX_VALUE, false);
            rises.learn(DAYS_TO_RELEARN_A_JOB, jump, Float.MAX_VALUE, false);
        }
    }

    /** Whether it strayed far on at least two days. */
    private boolean hasJob(int metric) {
        return IntStream.range(0, habits[metric].length)
                        .filter(slot -> Byte.toUnsignedInt(habits[metric][slot]) >= HABIT_NOTCH)
                        .map(slot -> slot / HALF_HOURS)
                        .distinct()
                        .count()
                >= 2;
    }

    private void teachFalls(FallRecords falls, int metric, long day) {
        Scale.Axis fall = levels.scale(metric).fall();
        for (int slot = 0; slot < HALF_HOURS && fall != null; slot++) {
            if (masses[metric][slot] > 0) {
                falls.learn(
                        day, slot / 2, metric, (float) -fall.toSteps(value(metric, ring[metric][slot]) / ALLOWANCE));
            }
        }
    }

    private void teachStates(Novelty novelty) {
        for (int neuron = 0; neuron < NEURONS; neuron++) {
            float[] state = new float[metrics.size()];
            for (int metric = 0; metric < state.length; metric++) {
                Scale.Axis axis = levels.scale(metric).map();
                state[metric] = axis == null || minutes[metric] == 0
                        ? Float.NaN
                        : (float) axis.toSteps(value(metric, weights[metric][neuron]));
            }
            if (visits[neuron] >= 1) {
                novelty.teach(state, 0);
            }
        }
    }

    /** From that model's units to the metric's own. */
    private double value(int metric, double stored) {
        return Feature.named(metrics.get(metric))
                .map(VersionOneModel::axis)
                .orElse(Scale.Axis.linear(1))
                .toValue(stored);
    }

    private static Scale.Axis axis(Feature feature) {
        return switch (feature) {
            case CPU_USAGE_RATIO, MEMORY_USED_RATIO -> Scale.Axis.linear(0.05);
            case CPU_STEAL_RATIO -> Scale.Axis.linear(0.03);
            case MEMORY_MAJOR_FAULTS_PER_SECOND, DISK_REQUESTS_PER_SECOND -> new Scale.Axis(10, LOG_STEP);
            case DISK_READ_BYTES_PER_SECOND, DISK_WRITE_BYTES_PER_SECOND -> new Scale.Axis(50_000, LOG_STEP);
            case DISK_LATENCY_SECONDS -> new Scale.Axis(0.003, LOG_STEP);
            case NETWORK_RECEIVE_BYTES_PER_SECOND, NETWORK_TRANSMIT_BYTES_PER_SECOND ->
                new Scale.Axis(30_000, LOG_STEP);
            case NETWORK_PACKETS_PER_SECOND -> new Scale.Axis(50, LOG_STEP);
            case NETWORK_DROPS_PER_SECOND -> new Scale.Axis(5, LOG_STEP);
        };
    }
}
