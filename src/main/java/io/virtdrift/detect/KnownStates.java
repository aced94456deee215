package io.virtdrift.detect;

/**
 * The states that a machine has been in: a self-organizing map that orders itself in its first 1,000 minutes, and
 * from then on keeps learning slowly.
 */
final class KnownStates implements SelfOrganizingMap.Rate {
    private static final int SIDE = 10;
    private static final double ORDERING_MINUTES = 1000;
    private static final double FIRST_SIGMA = SIDE / 2.0;
    private static final double LAST_SIGMA = 0.6;
    private static final double FIRST_RATE = 0.5;
    private static final double LAST_RATE = 0.006;
    private static final double LEAST_CLOSENESS = 0.01;
    /** Visits fade in about a month, so the picture of the map is of the present. */
    private static final double VISIT_HALF_LIFE_MINUTES = 43_200;

    private final SelfOrganizingMap map;
    private final float[] visits = new float[SIDE * SIDE];
    private double minutes;
    private double minutesSinceFading;
    private int winner = -1;

    private double weight;
    private double rate;
    private boolean guarded;

    KnownStates(int metrics) {
        map = new SelfOrganizingMap(SIDE, metrics);
    }

    /** Gives every state this value of a metric that is new. */
    void start(int metric, double value) {
        for (int neuron = 0; neuron < visits.length; neuron++) {
            map.set(metric, neuron, value);
        }
    }

    void match(double[] sample, double[] factors) {
        winner = map.nearest(sample, factors);
    }

    /** The neuron of the latest match; -1 before the first. */
    int winner() {
        return winner;
    }

    /** The time that has been spent in the state that matched. */
    double minutesInWinner() {
        return visits[winner];
    }

    /** The metric's value in the state that matched. */
    double expected(int metric) {
        return map.weight(metric, winner);
    }

    /** Learns the sample that was matched last. */
    void learn(double[] sample, double weight, Guard.Mode mode) {
        double ordered = Math.min(1, minutes / ORDERING_MINUTES);
        this.weight = weight;
        guarded = mode == Guard.Mode.WARY;
        rate = switch (mode) {
            case WARY, CLOSED -> LAST_RATE;
            case OPEN -> between(FIRST_RATE, LAST_RATE, ordered);
            case EAGER -> FIRST_RATE;
        };
        minutes += weight;
        visits[winner] += (float) weight;
        map.pull(sample, winner, between(FIRST_SIGMA, LAST_SIGMA, ordered), LEAST_CLOSENESS, this);
        fade();
    }

    /** A neuron that has seldom won stands for little, so it is free to move to a state that is new. */
    @Override
    public double of(int neuron, double closeness) {
        double free = guarded ? 0 : 1 / (visits[neuron] + Math.min(2, minutes));
        return weight * closeness * Math.max(rate, free);
    }

    private void fade() {
        minutesSinceFading += weight;
        if (minutesSinceFading >= VISIT_HALF_LIFE_MINUTES) {
            minutesSinceFading = 0;
            for (int neuron = 0; neuron < visits.length; neuron++) {
                visits[neuron] /= 2;
            }
        }
    }

    private static double between(double first, double last, double share) {
        return share < 1 ? first * Math.pow(last / first, share) : last;
    }

    MapView view() {
        return new MapView(SIDE, visits.clone());
    }

    void keep(Archive archive) {
        map.keep(archive);
        archive.shared("map.visits", visits);
        minutes = archive.number("map.minutes", minutes);
        minutesSinceFading = archive.number("map.minutes-since-fading", minutesSinceFading);
        winner = (int) Math.max(-1, Math.min(visits.length - 1, archive.count("map.winner", winner)));
    }
}
