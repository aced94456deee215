package io.virtdrift.detect;

/** How high the evidence may go on this machine at this time, as a whole and for any one metric. */
final class Thresholds {
    // It is known what matters in a feature, so a placid machine need not alarm about the little that it does, and a
    // job may vary by that much. Other metrics have only their own past to go by.
    private static final double FLOOR_OF_FEATURES = 0.08;
    private static final double FLOOR_OF_OTHERS = 0.002;
    private static final double LEAST_FOR_FEATURE = 1;
    private static final double LEAST_FOR_OTHER = 1.5;
    private static final double MARGIN_FOR_FEATURE = 2.5;
    private static final double MARGIN_FOR_OTHER = 1.4;
    private static final double SLACK_OF_FEATURES = 0.3;
    private static final double SLACK_FOR_FEATURE = 1.5;

    private static final double HIGH_SHARE = 0.09;
    private static final double TYPICAL_SHARE = 0.4;
    /** How far the threshold goes on beyond the high peaks, as a power of their ratio to the typical ones. */
    private static final double TAIL_POWER = 0.55;

    private static final double WHOLE_MARGIN = 0.65;
    private static final double UNREST_MARGIN = 1.5;
    private static final double METRIC_HIGH_SHARE = 0.05;
    private static final double HABIT_MARGIN = 1.1;
    private static final double SLACK_PER_HABIT = 1.5;
    /** A habit this far above the usual threshold is a job. */
    private static final double JOB_THRESHOLDS = 1.5;
    /** Habits that fill more of the day are no jobs: the threshold is too low, and must learn from them. */
    private static final double MOST_JOB_SHARE = 0.3;
    /** While the rhythm is unknown or in doubt. */
    private static final double UNSURE_MARGIN = 2;

    private final double floor;
    private final double metricMargin;
    private final double leastMetric;
    private final double wholeSlack;
    private final double metricSlack;
    private final Habits habits;
    private final PeakHistory wholePeaks = new PeakHistory("thresholds.whole");
    private final PeakHistory metricPeaks = new PeakHistory("thresholds.metric");
    private double usualWhole;
    private double usualMetric;
    private double whole;
    private double habitualShare;

    Thresholds(Metrics metrics) {
        habits = new Habits(metrics.count());
        floor = metrics.blend(FLOOR_OF_FEATURES, FLOOR_OF_OTHERS);
        metricMargin = metrics.blend(MARGIN_FOR_FEATURE, MARGIN_FOR_OTHER);
        leastMetric = metrics.blend(LEAST_FOR_FEATURE, LEAST_FOR_OTHER);
        wholeSlack = metrics.blend(SLACK_OF_FEATURES, 0);
        metricSlack = metrics.blend(SLACK_FOR_FEATURE, 0);
        usualMetric = leastMetric;
        usualWhole = FLOOR_OF_FEATURES;
        whole = UNSURE_MARGIN * usualWhole;
    }

    /** Sets the thresholds for the latest evidence. */
    void adjust(Evidence evidence, Trust trust, SampleClock pace) {
        habits.observe(evidence, pace);
        double margin = trust.isFirstDay() || trust.isInDoubt() ? UNSURE_MARGIN : 1;
        double habit = HABIT_MARGIN * habits.ofWhole() + slack(habits.ofWhole(), wholeSlack);
        whole = Math.max(margin * usualWhole + UNREST_MARGIN * evidence.unrest(), habit);
    }

    private static double slack(double habit, double most) {
        return Math.min(SLACK_PER_HABIT * habit, most);
    }

    /**
     * Habits are left out: they have thresholds of their own, and a long nightly job must not raise those of the day.
     *
     * @param held whether an alarm is being held, which the thresholds must then not creep up on
     */
    void learn(Evidence evidence, Trust trust, boolean held, SampleClock pace) {
        // Among a young machine's few peaks, those of two faults would set the threshold.
        double level = trust.isFirstDay() ? Math.min(evidence.whole(), whole) : evidence.whole();
        if (!isJobTime(pace) && wholePeaks.add(level, pace) && !held) {
            double high = wholePeaks.exceededBy(HIGH_SHARE);
            double typical = wholePeaks.exceededBy(TYPICAL_SHARE);
            usualWhole = floor + WHOLE_MARGIN * high * Math.pow(high / typical, TAIL_POWER);
        }
        double highest = 0;
        double[] levels = evidence.levels();
        for (int metric = 0; metric < levels.length; metric++) {
            if (levels[metric] > highest && habits.of(metric) < usualMetric) {
                highest = levels[metric];
            }
        }
        if (metricPeaks.add(Math.min(highest, usualMetric), pace) && !held) {
            usualMetric = Math.max(leastMetric, metricMargin * metricPeaks.exceededBy(METRIC_HIGH_SHARE));
        }
    }

    private boolean isJobTime(SampleClock pace) {
        boolean habitual = habits.ofWhole() > JOB_THRESHOLDS * usualWhole;
        habitualShare =
                Average.toward(habitualShare, habitual ? 1 : 0, Math.min(1, pace.seconds() / SampleClock.DAY_SECONDS));
        return habitual && habitualShare < MOST_JOB_SHARE;
    }

    double ofWhole() {
        return whole;
    }

    /** The threshold of the whole, apart from habits and unrest. */
    double usualOfWhole() {
        return usualWhole;
    }

    /** The threshold of any one metric, apart from habits. */
    double usualOfMetric() {
        return usualMetric;
    }

    /** The highest ratio of a metric's level to its threshold. */
    double highestMetricRatio(Evidence evidence) {
        double highest = 0;
        double[] levels = evidence.levels();
        for (int metric = 0; metric < levels.length; metric++) {
            if (levels[metric] > highest * usualMetric) {
                double habit = habits.of(metric);
                double threshold = Math.max(usualMetric, HABIT_MARGIN * habit) + slack(habit, metricSlack);
                highest = Math.max(highest, levels[metric] / threshold);
            }
        }
        return highest;
    }

    void keep(Archive archive) {
        habits.keep(archive);
        wholePeaks.keep(archive);
        metricPeaks.keep(archive);
        usualWhole = archive.number("thresholds.usual-whole", usualWhole);
        usualMetric = archive.number("thresholds.usual-metric", usualMetric);
        habitualShare = archive.number("thresholds.habitual-share", habitualShare);
        whole = archive.number("thresholds.whole", whole);
    }
}
