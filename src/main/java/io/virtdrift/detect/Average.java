package io.virtdrift.detect;

/** The step of a moving average. */
final class Average {
    /** Left to decay, a number ends up subnormal, and arithmetic on those is many times slower. */
    private static final double NEGLIGIBLE = 1e-30;

    private Average() {}

    static double toward(double average, double value, double share) {
        double next = average + share * (value - average);
        return Math.abs(next) < NEGLIGIBLE ? 0 : next;
    }
}
