package io.virtdrift.detect;

import java.util.Arrays;

/**
 * Holds on to what was usual before an alarm, and tells an alarm that ended because the change went away from one that
 * ended because the model came to accept it.
 */
final class Departure {
    /** No model learns a change in less. */
    private static final double LEAST_ACCEPTED_SECONDS = 1800;

    private static final double OFFSET_PER_MINUTE = 0.3;
    /** The change is still there if this share of it is. */
    private static final double REMAINING_SHARE = 0.5;

    private final double[] usual;
    /** How far each metric has lately been from the usual, and has been on average in this episode. */
    private final double[] offsets;

    private final double[] meanOffsets;
    private final double[] leadingSeconds;
    private boolean ongoing;
    private double seconds;
    private boolean accepted;

    Departure(int metrics) {
        usual = new double[metrics];
        offsets = new double[metrics];
        meanOffsets = new double[metrics];
        leadingSeconds = new double[metrics];
        Arrays.fill(usual, Double.NaN);
    }

    void observe(boolean anomalous, int leader, Normal normal, SampleClock pace) {
        if (anomalous && !ongoing) {

            seconds = 0;
            Arrays.fill(offsets, 0);
            Arrays.fill(leadingSeconds, 0);
        }
        accepted = !anomalous && ongoing && seconds >= LEAST_ACCEPTED_SECONDS && changeRemains(normal);
        if (!anomalous || !ongoing) {
            System.arraycopy(normal.usual(), 0, usual, 0, usual.length);
        }
        ongoing = anomalous;
        if (ongoing) {
            follow(leader, normal, pace);
        }
    }

    private void follow(int leader, Normal normal, SampleClock pace) {
        seconds += pace.seconds();
        leadingSeconds[leader] += pace.seconds();
        double share = pace.share(OFFSET_PER_MINUTE);
        for (int metric = 0; metric < usual.length; metric++) {
            if (Double.isNaN(usual[metric])) {
                usual[metric] = normal.usual()[metric];
            }
            double offset = normal.sample()[metric] - usual[metric];
            offsets[metric] = Average.toward(offsets[metric], Double.isNaN(offset) ? 0 : offset, share);
            meanOffsets[metric] = Average.toward(meanOffsets[metric], offsets[metric], pace.seconds() / seconds);
        }
    }

    private boolean changeRemains(Normal normal) {
        int chief = 0;
        for (int metric = 1; metric < usual.length; metric++) {
            chief = leadingSeconds[metric] > leadingSeconds[chief] ? metric : chief;
        }
        // A leak ends at the very sample at which memory is freed, before any average has followed.
        boolean justGone = (normal.sample()[chief] - usual[chief]) / meanOffsets[chief] < REMAINING_SHARE / 2;
        return offsets[chief] / meanOffsets[chief] > REMAINING_SHARE && !justGone;
    }

    /** Ends the episode with no verdict. */
    void interrupt() {
        ongoing = false;
    }

    boolean isOngoing() {
        return ongoing;
    }

    /** In the model's units; NaN for a metric that has never been seen. */
    double usual(int metric) {
        return usual[metric];
    }

    boolean wasAccepted() {
        return accepted;
    }

    void keep(Archive archive) {
        archive.perMetric("episodes.usual", usual);
        archive.perMetric("episodes.offset", offsets);
        archive.perMetric("episodes.mean-offset", meanOffsets);
        archive.perMetric("episodes.leading-seconds", leadingSeconds);
        ongoing = archive.flag("episodes.ongoing", ongoing);
        seconds = archive.number("episodes.seconds", seconds);
    }
}
