package io.virtdrift.detect;

import java.util.Arrays;

/** For one length of stay: what each series sustains now, what it has before, and how far beyond that it may go. */
final class StayLimits {
    private final Tuning tuning;
    private final Tuning.Stay stay;
    private final Levels levels;
    private final int metrics;
    private final StayWindow window;
    private final RiseRecords rises;
    private final FallRecords falls;

    /** The peaks of the period before the present one, which are learned when that ends. */
    private final float[] waiting;

    /** Infinite for a series that has no record, and so cannot be judged. */
    private final float[] records;

    private final float[] perMargin;

    StayLimits(Tuning tuning, Tuning.Stay stay, Levels levels) {
        this.tuning = tuning;
        this.stay = stay;
        this.levels = levels;
        metrics = levels.count();
        int series = Levels.KINDS * metrics;
        window = new StayWindow(stay.seconds(), series);
        rises = new RiseRecords(tuning.times().memoryDays(), Levels.FALL * metrics);
        falls = new FallRecords(tuning.times().memoryDays(), metrics);
        waiting = new float[series];
        records = new float[series];
        perMargin = new float[series];
        Arrays.fill(waiting, Levels.MISSING);
        Arrays.fill(records, Float.POSITIVE_INFINITY);
        Arrays.fill(perMargin, 1);
    }

    StayWindow window() {
        return window;
    }

    RiseRecords rises() {
        return rises;
    }

    FallRecords falls() {
        return falls;
    }

    /** Raises each series' entry to this stay's excess over its record, in margins. Above 1 is an alarm. */
    void raiseToExcess(float[] excesses) {
        for (int series = 0; series < excesses.length; series++) {
            excesses[series] = Math.max(excesses[series], excessOf(series, window.sustained(series)));
        }
    }

    /** The same for one value, as if it had stayed. */
    float excessOf(int series, float value) {
        return (value - records[series]) * perMargin[series];
    }

    /** Learns one metric's waiting peaks, and has the present ones wait. {@code lesson} says what they may count as. */
    void learn(int metric, Lesson lesson, long day, int hour) {
        float[] peaks = window.peaks();
        for (int series = metric; series < waiting.length; series += metrics) {
            if (lesson != Lesson.NOTHING) {
                learnPeak(series, waiting[series], lesson, day, hour);
            }
            waiting[series] = peaks[series];
            peaks[series] = Levels.MISSING;
        }
    }

    void learnPeak(int series, float peak, Lesson lesson, long day, int hour) {
        // Even an accepted fall counts only for its hour. While it lasts, each next hour is learned in time.
        if (series >= Levels.FALL * metrics) {

            falls.learn(day, hour, series % metrics, peak);
        } else if (lesson == Lesson.FOR_GOOD) {
            rises.learnForGood(series, peak);
        } else {
            rises.learn(
                    day,
                    series,
                    peak,
                    lesson == Lesson.ONCE && levels.scale(series % metrics).role() != Scale.Role.UNKNOWN);
        }
    }

    /** Draws one metric's limits from its records. */
    void refresh(int metric, long day, int hour) {
        Tuning.Limits limits = tuning.limits();

        double step = levels.step(metric);
        double chance = levels.doubt(metric) * Math.sqrt(levels.variance(metric));
        double least = levels.scale(metric).role() == Scale.Role.SYMPTOM
                ? tuning.harm().leastSymptom()
                : 0;
        // A warm-up may be shorter than a stay, and the usual level is then all that is known.
        float level = riseRecord(metric, day);
        boolean unknown = day == 0 && level == Levels.MISSING && !Double.isNaN(levels.usual(metric));
        set(metric, unknown ? (float) levels.usual(metric) : level, chance + step * Math.max(least, stay.margin()));

        int jump = Levels.JUMP * metrics + metric;
        float jumpRecord = riseRecord(jump, day);
        float upward = Math.max(0, jumpRecord);
        set(
                jump,
                jumpRecord == Levels.MISSING ? jumpRecord : upward,
                chance + Math.max(least, (limits.jumpFactor() - 1) * upward + step * stay.jumpMargin()));

        float deepest = falls.deepest(metric, hour, limits.nearHours());
        // Among a young machine's few stays, each may have held a spike.
        deepest = day == 0 ? Math.max(deepest, levels.usualFall(metric)) : deepest;
        set(Levels.FALL * metrics + metric, deepest, step * Math.max(levels.doubt(metric), stay.margin()));
    }

    /** Load is excused by any day's. What is harm, or may be, only by that of most days. */
    private float riseRecord(int series, long day) {
        return switch (levels.scale(series % metrics).role()) {
            case LOAD, SIGN_OF_LIFE, MEMORY -> rises.highest(series, tuning.limits());
            case SYMPTOM -> rises.typical(series, day);
            case UNKNOWN -> rises.habitual(series, day);
        };
    }

    void keep(Archive archive) {
        String name = "stay-" + Math.round(stay.seconds());
        window.keep(archive, name);
        rises.keep(archive, name);
        falls.keep(archive, name);
        archive.interleaved(name + ".limits", waiting, records, perMargin);
    }

    private void set(int series, float record, double margin) {
        boolean judged = record != Levels.MISSING && Double.isFinite(margin);
        records[series] = judged ? record : Float.POSITIVE_INFINITY;
        perMargin[series] = judged ? (float) Math.max(Float.MIN_NORMAL, tuning.sensitivity() / margin) : 1;
    }
}
