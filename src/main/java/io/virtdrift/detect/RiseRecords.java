package io.virtdrift.detect;

import java.util.Arrays;

/**
 * The most that each level and jump has sustained for one length of stay, day by day. What was seen in an alarm counts only
 * once it has been seen on a few days, or on two that are a week apart, which makes it a job.
 */
final class RiseRecords {

    private final float[][] quiet;
    private final float[][] alarmed;
    private final float[] sorted;

    /** Each series' median over the days other than {@link #middlesDay}, which takes a sort to find; NaN until it is asked for. */
    private final float[] middles;

    private long middlesDay;

    RiseRecords(int days, int series) {
        quiet = new float[days][series];
        alarmed = new float[days][series];
        sorted = new float[days];
        middles = new float[series];
        for (int day = 0; day < days; day++) {
            forget(day);
        }
    }

    /** Days are counted from the first, and reuse the places of those that are too old. */
    void forget(long day) {
        Arrays.fill(quiet[place(day)], Levels.MISSING);
        Arrays.fill(alarmed[place(day)], Levels.MISSING);
        Arrays.fill(middles, Float.NaN);
    }

    void learn(long day, int series, float peak, boolean inAlarm) {
        float[] peaks = (inAlarm ? alarmed : quiet)[place(day)];
        peaks[series] = Math.max(peaks[series], peak);
        if (day != middlesDay) {
            middles[series] = Float.NaN;
        }
    }

    /** As if it had been so on every day. */
    void learnForGood(int series, float peak) {
        for (float[] day : quiet) {
            day[series] = Math.max(day[series], peak);
        }
        middles[series] = Float.NaN;
    }

    /** The highest of any quiet time, or of a job. A job may run a little larger than the least of the runs that make it one. */
    float highest(int series, Tuning.Limits limits) {
        float highest = Levels.MISSING;
        float weekly = Levels.MISSING;
        int runs = 0;
        for (int day = 0; day < quiet.length; day++) {
            float run = alarmed[day][series];
            highest = quiet[day][series] > highest ? quiet[day][series] : highest;
            if (run != Levels.MISSING) {
                sorted[runs++] = run;
                weekly = Math.max(weekly, Math.min(run, alarmed[place(day + FallRecords.WEEK_DAYS)][series]));
            }
        }
        if (runs == 0) {
            return highest;
        }
        Arrays.sort(sorted, 0, runs);
        float job = Math.max(weekly, runs < limits.jobRuns() ? Levels.MISSING : sorted[runs - limits.jobRuns()]);
        return Math.max(highest, Math.min(sorted[runs - 1], (float) (job + limits.jobSlack())));
    }

    /** That of the middle one of the finished days, which neither a bad night nor a slow creep can move. */
    float typical(int series, long today) {
        if (today != middlesDay) {
            middlesDay = today;
            Arrays.fill(middles, Float.NaN);
        }
        if (Float.isNaN(middles[series])) {
            middles[series] = middleWithout(place(today), series);
        }
        return middles[series] == Levels.MISSING ? quiet[place(today)][series] : middles[series];
    }

    private float middleWithout(int current, int series) {
        int days = 0;
        for (int day = 0; day < quiet.length; day++) {
            if (day != current && quiet[day][series] != Levels.MISSING) {
                sorted[days++] = quiet[day][series];
            }
        }
        Arrays.sort(sorted, 0, days);
        return days == 0 ? Levels.MISSING : sorted[(days - 1) / 2];
    }

    /** The same, or the least on this weekday in all the weeks that are kept. */
    float habitual(int series, long today) {
        float weekly = Float.POSITIVE_INFINITY;
        for (int ago = FallRecords.WEEK_DAYS; ago < quiet.length; ago += FallRecords.WEEK_DAYS) {
            weekly = Math.min(weekly, quiet[place(today - ago)][series]);
        }
        return Math.max(typical(series, today), weekly);
    }

    void keep(Archive archive, String name) {
        archive.interleaved(name + ".quiet", quiet);
        archive.interleaved(name + ".alarmed", alarmed);
        Arrays.fill(middles, Float.NaN);
    }

    private int place(long day) {
        return Math.floorMod(day, quiet.length);
    }
}
