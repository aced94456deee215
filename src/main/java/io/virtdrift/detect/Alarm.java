package io.virtdrift.detect;

/** Turns evidence and thresholds into a decision that ignores blips and does not flap. */
final class Alarm {
    private static final double CLEAR_RATIO = 0.7;
    private static final double CALM_MINUTES = 3;
    /** However far out a burst is, it must last about this long. */
    private static final double LEAST_STRAINED_MINUTES = 0.7;

    private boolean raised;
    private boolean over;
    private boolean strained;
    private double calmMinutes;
    private double strainedMinutes;

    void decide(Evidence evidence, Thresholds thresholds, SampleClock pace) {
        double ratio = Math.max(evidence.whole() / thresholds.ofWhole(), thresholds.highestMetricRatio(evidence));
        boolean farOut =
                evidence.latestWhole() > thresholds.ofWhole() || evidence.largest() > thresholds.usualOfMetric();
        // The jump back after a blip is far out too, but less so than the blip.
        if (farOut && evidence.latestWhole() > evidence.whole()) {
            strainedMinutes += pace.evidenceMinutes();
        } else if (ratio <= CLEAR_RATIO) {
            strainedMinutes = 0;
        }
        calmMinutes = ratio > CLEAR_RATIO ? 0 : calmMinutes + pace.evidenceMinutes();
        over = ratio > 1;
        strained = evidence.latestWhole() > CLEAR_RATIO * thresholds.ofWhole()
                || evidence.largest() > CLEAR_RATIO * thresholds.usualOfMetric();
        raised = raised ? calmMinutes <= CALM_MINUTES : over && strainedMinutes >= LEAST_STRAINED_MINUTES;
    }

    boolean isRaised() {
        return raised;
    }

    /** Whether the latest evidence is above a threshold, lasting or not. */
    boolean isOverThreshold() {
        return over;
    }

    /** Whether the latest sample alone is far enough out to keep the alarm up. */
    boolean isStrained() {
        return strained;
    }

    void clear() {
        raised = false;
        over = false;
        strainedMinutes = 0;
    }

    void keep(Archive archive) {
        raised = archive.flag("alarm.raised", raised);
        calmMinutes = archive.number("alarm.calm-minutes", calmMinutes);
        strainedMinutes = archive.number("alarm.strained-minutes", strainedMinutes);
    }
}
