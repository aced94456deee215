package io.virtdrift.detect;

/**
 * How high each level habitually goes at this time: on three of the last seven days, or on this weekday in both of
 * the last two weeks. That excuses a nightly job from its fourth run and a weekly one from its third.
 */
final class Habits {
    private static final int SLOTS_PER_DAY = 48;
    /** A slot that a gap skips keeps its older peak, so no step of the clock can wipe the habits out. */
    private static final int SLOTS = 15 * SLOTS_PER_DAY;

    private final byte[][] metricPeaks;
    private final byte[] wholePeaks = new byte[SLOTS];
    private final double[] metricHabits;
    private double wholeHabit;
    private int slot = -1;

    Habits(int metrics) {
        metricPeaks = new byte[metrics][SLOTS];
        metricHabits = new double[metrics];
    }

    void observe(Evidence evidence, SampleClock pace) {
        int now =
                Math.floorMod((long) Math.floor(pace.epochSeconds() / SampleClock.DAY_SECONDS * SLOTS_PER_DAY), SLOTS);
        if (now != slot) {
            slot = now;
            wholeHabit = enter(wholePeaks);
            for (int metric = 0; metric < metricPeaks.length; metric++) {
                metricHabits[metric] = enter(metricPeaks[metric]);
            }
        }
        record(wholePeaks, evidence.whole());
        for (int metric = 0; metric < metricPeaks.length; metric++) {
            record(metricPeaks[metric], evidence.levels()[metric]);
        }
    }

    double ofWhole() {
        return wholeHabit;
    }

    double of(int metric) {
        return metricHabits[metric];
    }

    private void record(byte[] peaks, double level) {
        peaks[slot] = (byte) Math.max(Byte.toUnsignedInt(peaks[slot]), LogBuckets.of(level));
    }

    private double enter(byte[] peaks) {
        peaks[slot] = 0;
        int first = 0;
        int second = 0;
        int third = 0;
        for (int days = 1; days <= 7; days++) {
            int peak = peakAround(peaks, days);
            third = Math.max(third, Math.min(second, peak));
            second = Math.max(second, Math.min(first, peak));
            first = Math.max(first, peak);
        }
        return LogBuckets.value(Math.max(third, Math.min(peakAround(peaks, 7), peakAround(peaks, 14))));
    }

    /** Jobs start a little early or late, so the half hours on either side count too. */
    private int peakAround(byte[] peaks, int daysAgo) {
        int peak = 0;
        for (int offset = -1; offset <= 1; offset++) {
            int then = Math.floorMod(slot - daysAgo * SLOTS_PER_DAY + offset, SLOTS);
            peak = Math.max(peak, Byte.toUnsignedInt(peaks[then]));
        }
        return peak;
    }

    void keep(Archive archive) {
        archive.perMetric("habits.peaks", metricPeaks);
        archive.perMetric("habits.now", metricHabits);
        archive.shared("habits.whole-peaks", wholePeaks);
        wholeHabit = archive.number("habits.whole-now", wholeHabit);
        slot = (int) archive.count("habits.slot", slot);
    }
}
