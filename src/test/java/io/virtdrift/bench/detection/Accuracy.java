package io.virtdrift.bench.detection;

import io.virtdrift.bench.detection.Contestant.Verdict;
import io.virtdrift.sample.Stopwatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How one detector did on one series, row by row and with no point adjustment. A figure that does not apply is NaN. */
public record Accuracy(
        double aucPr, double recall, double falsePer1000, double falsePerDay, double flagged, double rightMetric) {
    public static Accuracy of(Contestant contestant, Series series) {
        Contestant.Judge judge = contestant.start(series.metrics());
        Stopwatch stopwatch = new Stopwatch();
        List<Verdict> verdicts = new ArrayList<>();
        for (Series.Row row : series.rows()) {
            verdicts.add(judge.judge(row.epochSeconds(), stopwatch.elapsedUntil(row.epochSeconds()), row.values()));
        }
        IntPredicate labelled = row -> series.rows().get(row).label();
        IntPredicate alarmed = row -> verdicts.get(row).anomalous();
        double normalRows = (double) scored(series).filter(labelled.negate()).count();
        double falseAlarms = (double) runsTouching(series, alarmed, labelled).stream()
                .filter(touches -> !touches)
                .count();
        return new Accuracy(
                averagePrecision(series, verdicts),
                shareTrue(runsTouching(series, labelled, alarmed).stream()),
                1000 * falseAlarms / normalRows,
                falseAlarms / (normalRows * medianStepSeconds(series) / 86_400),
                (double) scored(series).filter(alarmed.and(labelled.negate())).count() / normalRows,
                verdicts.get(0).topMetric().isEmpty()
                        ? Double.NaN
                        : shareTrue(series.events().stream().map(event -> isNamed(event, verdicts))));
    }

    private static IntStream scored(Series series) {
        return IntStream.range(series.firstScoredRow(), series.rows().size());
    }

    /** For each unbroken run of rows of one kind, whether it holds a row of the other kind. */
    private static List<Boolean> runsTouching(Series series, IntPredicate inRun, IntPredicate other) {
        List<Boolean> runs = new ArrayList<>();
        scored(series).filter(inRun).forEach(row -> {
            if (row == series.firstScoredRow() || !inRun.test(row - 1)) {
                runs.add(false);
            }
            if (other.test(row)) {
                runs.set(runs.size() - 1, true);
            }
        });
        return runs;
    }

    private static double averagePrecision(Series series, List<Verdict> verdicts) {
        NavigableMap<Double, List<Integer>> byScore = scored(series)
                .boxed()
                .collect(Collectors.groupingBy(row -> verdicts.get(row).score(), TreeMap::new, Collectors.toList()));
        double rows = 0;
        double found = 0;
        double sum = 0;
        for (List<Integer> ties : byScore.descendingMap().values()) {
            double labelled = (double)
                    ties.stream().filter(row -> series.rows().get(row).label()).count();
            rows += ties.size();
            found += labelled;
            sum += labelled * found / rows;
        }
        return sum / found;
    }

    private static boolean isNamed(Series.Event event, List<Verdict> verdicts) {
        Map<String, Long> leads =
                verdicts.subList(event.firstRow(), Math.min(verdicts.size(), event.lastRow() + 1)).stream()
                        .collect(Collectors.groupingBy(Verdict::topMetric, LinkedHashMap::new, Collectors.counting()));
        return event.metrics()
                .contains(Collections.max(leads.entrySet(), Map.Entry.comparingByValue())
                        .getKey());
    }

    private static double shareTrue(Stream<Boolean> answers) {
        return answers.mapToInt(answer -> answer ? 1 : 0).average().orElse(Double.NaN);
    }

    static double medianStepSeconds(Series series) {
        double[] steps = IntStream.range(1, series.rows().size())
                .mapToDouble(row -> series.rows().get(row).epochSeconds()
                        - series.rows().get(row - 1).epochSeconds())
                .sorted()
                .toArray();
        return steps[steps.length / 2];
    }
}
