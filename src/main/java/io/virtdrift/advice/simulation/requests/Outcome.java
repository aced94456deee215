package io.virtdrift.advice.simulation.requests;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The response times of the scored jobs, in mean job sizes. */
public record Outcome(double mean, double p99, long jobs) {
    /** The geometric means of several runs, and their jobs in all. A run that had no job counts for nothing. */
    public static Outcome across(List<Outcome> runs) {
        return new Outcome(
                geometricMean(runs, Outcome::mean),
                geometricMean(runs, Outcome::p99),
                runs.stream().mapToLong(Outcome::jobs).sum());
    }

    private static double geometricMean(List<Outcome> runs, ToDoubleFunction<Outcome> figure) {
        return StrictMath.exp(runs.stream()
                .filter(run -> run.jobs() > 0)
                .mapToDouble(run -> StrictMath.log(figure.applyAsDouble(run)))
                .average()
                .orElse(Double.NaN));
    }
}
