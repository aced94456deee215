package io.virtdrift.detect;

import java.util.Arrays;

/**
 * One alarm for each of some signals. It is raised by what has lasted, and held by the present alone, so it ends when its
 * cause does, however wild that was. It then waits a little for the cause to come back.
 */
final class Alarms {
    private final Tuning tuning;

    /** For how long each cause has been gone; NaN for an alarm that is not raised. */
    private final float[] quietSeconds;

    Alarms(Tuning tuning, int signals) {
        this.tuning = tuning;
        quietSeconds = new float[signals];
        clear();
    }

    /** Both strengths are 1 at the signal's limit. */
    void follow(int signal, float sustained, float present, double seconds) {
        if (present > tuning.limits().holdingShare() && (sustained > 1 || isRaised(signal))) {
            quietSeconds[signal] = 0;
        } else {
            float quiet = quietSeconds[signal] + (float) seconds;
            quietSeconds[signal] = quiet > Math.max(seconds, tuning.times().recovering()) ? Float.NaN : quiet;
        }
    }

    /** Also while it waits. */
    boolean isRaised(int signal) {
        return quietSeconds[signal] >= 0;
    }

    /** Whether its cause is there now. */
    boolean isHeld(int signal) {
        return quietSeconds[signal] == 0;
    }

    void clear() {
        Arrays.fill(quietSeconds, Float.NaN);
    }

    void keep(Archive archive, String name) {
        archive.interleaved(name + ".quiet-seconds", quietSeconds);
    }
}
