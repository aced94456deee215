package io.virtdrift.detect;

import java.util.Arrays;

/** The deepest fall that each metric has sustained for one length of stay, by the hour of the day and by the week. */
final class FallRecords {
    static final int HOURS = 24;
    static final int WEEK_DAYS = 7;

    private final int weeks;
    private final float[][] deepest;

    FallRecords(int days, int metrics) {
        weeks = days / WEEK_DAYS;
        deepest = new float[weeks * HOURS][metrics];
        Arrays.stream(deepest).forEach(hour -> Arrays.fill(hour, Levels.MISSING));
    }

    /** Called as each day begins. */
    void forget(long day) {
        for (int hour = 0; hour < HOURS && day % WEEK_DAYS == 0; hour++) {
            Arrays.fill(deepest[place(day, hour)], Levels.MISSING);
        }
    }

    void learn(long day, int hour, int metric, float fall) {
        float[] falls = deepest[place(day, hour)];
        falls[metric] = Math.max(falls[metric], fall);
    }

    /** Within {@code reach} hours of that one. */
    float deepest(int metric, int hour, int reach) {
        float fall = Levels.MISSING;
        for (int near = hour - reach; near <= hour + reach; near++) {
            for (int place = Math.floorMod(near, HOURS); place < deepest.length; place += HOURS) {
                fall = deepest[place][metric] > fall ? deepest[place][metric] : fall;
            }
        }
        return fall;
    }

    void keep(Archive archive, String name) {
        archive.interleaved(name + ".falls", deepest);
    }

    private int place(long day, int hour) {
        return (int) (day / WEEK_DAYS % weeks) * HOURS + hour;
    }
}
