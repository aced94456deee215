package io.virtdrift.detect;

import java.util.Arrays;

/**
 * What each metric is at this time of day: a ring of neurons, one for each half hour, plus today's drift from it.
 * The map alone would take the quiet of the night for normal at noon.
 */
final class DailyRhythm {
    private static final int SLOTS = 48;
    private static final double DRIFT_MINUTES = 200;
    private static final double MEMORY_DAYS = 13;
    /** A slot with less than this many minutes in it says nothing yet. */
    private static final double LEAST_MASS = 0.5;

    private final float[][] ring;
    private final float[][] masses;
    private final double[] drifts;
    private final double[] recents;
    private final double[] recentMinutes;
    private final double[] watchedSeconds;

    private int earlier;
    private int later;
    private double towardsLater;
    private double seconds;
    private double mostMass;

    DailyRhythm(int metrics) {
        ring = new float[metrics][SLOTS];
        masses = new float[metrics][SLOTS];
        drifts = new double[metrics];
        recents = new double[metrics];
        recentMinutes = new double[metrics];
        watchedSeconds = new double[metrics];
    }

    void turnTo(SampleClock pace) {
        double days = pace.epochSeconds() / SampleClock.DAY_SECONDS;
        double position = (days - Math.floor(days)) * SLOTS;
        earlier = (int) position % SLOTS;
        later = (earlier + 1) % SLOTS;
        towardsLater = position - Math.floor(position);
        seconds = pace.seconds();
        mostMass = 1 + MEMORY_DAYS * SampleClock.DAY_SECONDS / SLOTS * pace.minutes() / seconds;
    }

    /** The metric's recent level until the ring has seen this time of day. */
    double expected(int metric) {
        return knowsTime(metric) ? onRing(metric) + drifts[metric] : recents[metric];
    }

    /** For when the ring may be out of date: whichever of its expectations is nearest to the value. */
    double kindest(int metric, double value) {
        return knowsTime(metric)
                ? nearer(value, recents[metric], nearer(value, onRing(metric), expected(metric)))
                : recents[metric];
    }

    /** The metric's level over the last few hours. */
    double recent(int metric) {
        return recents[metric];
    }

    /** Lets the next samples replace the recent levels. */
    void forgetRecent() {
        Arrays.fill(recentMinutes, 0);
    }

    void learn(int metric, double value, double weight, boolean guarded) {
        if (knowsTime(metric)) {
            drifts[metric] = Average.toward(drifts[metric], value - onRing(metric), weight / DRIFT_MINUTES);
        }
        watchedSeconds[metric] += seconds;
        recentMinutes[metric] = Math.min(recentMinutes[metric] + weight, DRIFT_MINUTES);
        recents[metric] =
                Average.toward(recents[metric], value, weight / (guarded ? DRIFT_MINUTES : recentMinutes[metric]));
        pull(metric, earlier, value, weight * (1 - towardsLater));
        pull(metric, later, value, weight * towardsLater);
    }

    private void pull(int metric, int slot, double value, double weight) {
        if (weight > 0) {
            double mass = masses[metric][slot] + weight;
            ring[metric][slot] = (float) Average.toward(ring[metric][slot], value, weight / mass);
            masses[metric][slot] = (float) (mass < mostMass ? mass : mostMass);
        }
    }

    private boolean knowsTime(int metric) {
        return watchedSeconds[metric] > SampleClock.DAY_SECONDS
                && masses[metric][earlier] > LEAST_MASS
                && masses[metric][later] > LEAST_MASS;
    }

    private double onRing(int metric) {
        return ring[metric][earlier] + towardsLater * ((double) ring[metric][later] - ring[metric][earlier]);
    }

    private static double nearer(double value, double one, double other) {
        return Math.abs(value - one) < Math.abs(value - other) ? one : other;
    }

    void keep(Archive archive) {
        archive.perMetric("rhythm.ring", ring);
        archive.perMetric("rhythm.mass", masses);
        archive.perMetric("rhythm.drift", drifts);
        archive.perMetric("rhythm.recent", recents);
        archive.perMetric("rhythm.recent-minutes", recentMinutes);
        archive.perMetric("rhythm.watched-seconds", watchedSeconds);
    }
}
