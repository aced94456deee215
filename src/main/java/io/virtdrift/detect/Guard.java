package io.virtdrift.detect;

/** Decides how much of a sample is learned, so that a fault is held for hours, and a lasting change then accepted. */
final class Guard {
    enum Mode {
        /** In warm-up. */
        EAGER(1, 1),
        OPEN(1, 1),
        /** At the start of a deviation: the size of spikes is worth knowing, but they are no normal state. */
        WARY(0.3, 0.1),
        /** In a lasting alarm. */
        CLOSED(0, 0);

        private final double sizeShare;
        private final double stateShare;

        Mode(double sizeShare, double stateShare) {
            this.sizeShare = sizeShare;
            this.stateShare = stateShare;
        }

        /** The sample's weight in how far metrics range. */
        double sizeShare() {
            return sizeShare;
        }

        /** Its weight in the map and the daily rhythm. */
        double stateShare() {
            return stateShare;
        }
    }

    private static final double WARY_MINUTES = 15;
    private static final double PATIENCE_SECONDS = 14_400;

    private double strainedMinutes;
    private double alarmSeconds;

    /** @param suspect whether the sample might be the start of a fault that has not raised the alarm yet */
    Mode judge(boolean alarm, boolean suspect, SampleClock pace) {
        strainedMinutes = alarm || suspect ? strainedMinutes + pace.minutes() : 0;
        alarmSeconds = alarm ? alarmSeconds + pace.seconds() : 0;
        if (strainedMinutes == 0 || hasGivenIn()) {
            return Mode.OPEN;
        }
        if (strainedMinutes <= WARY_MINUTES) {
            return Mode.WARY;
        }
        return alarm ? Mode.CLOSED : Mode.OPEN;
    }

    /** Whether the alarm has lasted so long that its cause is being learned as the new normal. */
    boolean hasGivenIn() {
        return alarmSeconds > PATIENCE_SECONDS;
    }

    void keep(Archive archive) {
        strainedMinutes = archive.number("guard.strained-minutes", strainedMinutes);
        alarmSeconds = archive.number("guard.alarm-seconds", alarmSeconds);
    }
}
