package io.virtdrift.detect;

/** The highest that memory has gone and come back from, twice. */
final class MemoryPeaks {
    private final Tuning.LeakRules rules;
    private double peak;
    private double trough = 1;
    private double highestPeak;
    private double secondPeak;

    MemoryPeaks(Tuning.LeakRules rules) {
        this.rules = rules;
    }

    /** Returns how far memory has fallen if a climb ends with this sample, and otherwise 0. */
    double follow(double used, double seconds) {
        double fade = rules.peakFadePerDay() * seconds / Tuning.DAY;
        highestPeak = Math.max(0, highestPeak - fade);
        secondPeak = Math.max(0, secondPeak - fade);
        trough = Math.min(trough, used);
        peak = used > trough + rules.release() ? Math.max(peak, used) : peak;
        double fall = peak - used;
        if (fall <= rules.release()) {
            return 0;
        }
        if (peak < rules.exhausted()) {
            secondPeak = Math.max(secondPeak, Math.min(highestPeak, peak));
            highestPeak = Math.max(highestPeak, peak);
        }
        peak = 0;
        trough = used;
        return fall;
    }

    boolean areExceededBy(double used) {
        return used > secondPeak + rules.peakMargin();
    }

    /** Memory starts again from empty, and may fill up to {@code known}, or to any peak so far; NaN if that was a leak. */
    void restart(double known) {
        if (known < rules.exhausted()) {
            highestPeak = Math.max(highestPeak, known);
            // A host is often emptied before its reboot.
            secondPeak = highestPeak;
        }
        peak = 0;
        trough = 1;
    }

    void rescale(double factor) {
        peak *= factor;
        trough = Math.min(1, trough * factor);
        highestPeak *= factor;
        secondPeak *= factor;
    }

    void keep(Archive archive, String name) {
        peak = archive.number(name + ".peak", peak);
        trough = archive.number(name + ".trough", trough);
        highestPeak = archive.number(name + ".highest-peak", highestPeak);
        secondPeak = archive.number(name + ".second-peak", secondPeak);
    }
}
