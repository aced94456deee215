package io.virtdrift.detect;

/**
 * The map comes to know the spikes of a machine as states, and would then excuse a fault that stays in one. So a
 * state is trusted only for a stay that is short beside all the time that has been spent in it.
 */
final class Lingering {
    /** A metric is away while it deviates this far from its rhythm. */
    private static final double AWAY = 0.7;

    private static final double GRACE_MINUTES = 1;
    /** A stay this large a share of the state's past has used up all trust in it. */
    private static final double MOST_SHARE_OF_PAST = 0.15;

    private final double[] awayMinutes;

    Lingering(int metrics) {
        awayMinutes = new double[metrics];
    }

    /** How much of the deviation from the rhythm the matching state no longer excuses. */
    double unexcused(int metric, double offRhythm, KnownStates states, SampleClock pace) {
        awayMinutes[metric] = offRhythm > AWAY ? awayMinutes[metric] + pace.minutes() : 0;
        double stay = awayMinutes[metric] - GRACE_MINUTES;
        return stay > 0 ? offRhythm * Math.min(1, stay / (MOST_SHARE_OF_PAST * states.minutesInWinner())) : 0;
    }

    void keep(Archive archive) {
        archive.perMetric("lingering.away-minutes", awayMinutes);
    }
}
