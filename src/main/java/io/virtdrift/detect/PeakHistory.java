package io.virtdrift.detect;

/**
 * The peaks of a level in each half hour of the last ten days. A threshold is drawn from these, and not from samples,
 * because operators count alarms: a fault then raises it by its few peaks, however many samples it lasts.
 */
final class PeakHistory {
    private static final int PERIODS = 480;
    private static final double PERIOD_MINUTES = 30;

    private final String name;
    private final byte[] peaks = new byte[PERIODS];
    private long periods;
    private double peak;
    private double minutes;

    PeakHistory(String name) {
        this.name = name;
    }

    /** Returns whether there is news: a period has ended, and it was not the first. */
    boolean add(double level, SampleClock pace) {
        peak = Math.max(peak, level);
        minutes += pace.minutes();
        if (minutes < PERIOD_MINUTES) {
            return false;
        }
        peaks[(int) (periods++ % PERIODS)] = (byte) LogBuckets.of(peak);
        peak = 0;
        minutes = 0;
        return periods > 1;
    }

    /** The peak that this share of the periods exceed. One period alone never sets it. */
    double exceededBy(double share) {
        int count = (int) Math.min(periods, PERIODS);
        int higher = (int) Math.ceil(share * count);
        int found = 0;
        for (int step = LogBuckets.COUNT / 2; step > 0; step /= 2) {
            int reaching = 0;
            for (int period = 0; period < count; period++) {
                reaching += Byte.toUnsignedInt(peaks[period]) >= found + step ? 1 : 0;
            }
            found += reaching > higher ? step : 0;
        }
        return LogBuckets.value(found);
    }

    void keep(Archive archive) {
        archive.shared(name + ".peaks", peaks);
        periods = Math.max(0, archive.count(name + ".periods", periods));
        peak = archive.number(name + ".peak", peak);
        minutes = archive.number(name + ".minutes", minutes);
    }
}
