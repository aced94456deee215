package io.virtdrift.detect;

/** Measures one kind of residual against the metric's spread and against how large such residuals usually are. */
final class ResidualScale {
    /** The square of the residual, in yardsticks, beyond which its size grows only logarithmically. */
    private static final double KNEE = 9;

    /** Most residuals are below this, where four terms of a series give the logarithm to five digits, and faster. */
    private static final double SMALL_KNEES = 0.08;

    private static final double MOST_KNEES = 500;
    private static final double MEMORY_MINUTES = 1500;
    /** In squared spreads. */
    private static final double LARGEST_LEARNED = 4;

    /** A feature has a floor to keep trifles out, so it needs less of the spread for that. */
    private static final double FEATURE_SHARE = 0.4;

    private final String name;
    private final Metrics metrics;
    private final double ofSpread;
    private final double ofError;
    /** The mean square of the residuals, in squared spreads. */
    private final double[] errors;

    private final double[] latest;

    /** The yardstick's square is {@code ofSpread} squared spreads plus {@code ofError} mean squared residuals. */
    ResidualScale(String name, Metrics metrics, double ofSpread, double ofError) {
        this.name = name;
        this.metrics = metrics;
        this.ofSpread = ofSpread;
        this.ofError = ofError;
        errors = new double[metrics.count()];
        latest = new double[metrics.count()];
    }

    /** From 0 to about 6. */
    double measure(int metric, double residual, double spreadSquared) {
        double squared = residual * residual;
        latest[metric] = squared / spreadSquared;
        if (residual < 0 && metrics.onlyRises(metric)) {
            return 0;
        }
        double least = metrics.immaterial(metric);
        double yardstick = spreadSquared * ((least > 0 ? FEATURE_SHARE : 1) * ofSpread + ofError * errors[metric]);
        double knees = squared / (KNEE * (yardstick > least ? yardstick : least));
        if (knees < SMALL_KNEES) {
            return knees * (1 - knees * (1 / 2.0 - knees * (1 / 3.0 - knees / 4)));
        }
        return Math.log(1 + (knees < MOST_KNEES ? knees : MOST_KNEES));
    }

    double error(int metric) {
        return errors[metric];
    }

    /** Learns the residual that was measured last. */
    void learn(int metric, double weight, double learnedMinutes) {
        double squared = latest[metric] < LARGEST_LEARNED ? latest[metric] : LARGEST_LEARNED;
        double memory = learnedMinutes < MEMORY_MINUTES ? learnedMinutes : MEMORY_MINUTES;
        errors[metric] = Average.toward(errors[metric], squared, weight / memory);
    }

    void keep(Archive archive) {
        archive.perMetric(name + ".error", errors);
    }
}
