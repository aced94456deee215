package io.virtdrift.backtest;

import io.virtdrift.sample.Unit;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * All that a report says of one replay. Times are seconds on the zone's wall clock.
 *
 * @param days the episodes that began on each, or {@link #NO_DATA}
 * @param times of the points in {@code score}, {@code threshold} and each chart, which are separated by commas, with nothing for a gap
 */
public record ReplaySummary(
        String name,
        String version,
        String method,
        String zone,
        Totals counts,
        List<String> notes,
        List<Lead> causes,
        List<Row> episodes,
        Map<LocalDate, Integer> days,
        List<Double> times,
        String score,
        String threshold,
        List<Chart> charts) {
    public static final int NO_DATA = -1;

    /** {@code runLength} is how many samples a pair of points stands for, away from episodes. */
    public record Totals(
            long samples, long scored, long anomalous, long episodes, double scoredDays, int metrics, long runLength) {}

    public record Lead(String title, long episodes, String length) {}

    public record Row(
            double from,
            double to,
            String length,
            String outcome,
            String harm,
            String explanation,
            List<String> leading) {}

    public record Chart(String title, Unit unit, String values) {}
}
