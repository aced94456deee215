package io.virtdrift.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.bench.detection.Accuracy;
import io.virtdrift.bench.detection.Contestant;
import io.virtdrift.bench.detection.Series;
import io.virtdrift.cli.terminal.TextTable;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Accuracy beside the peers on a folder of labelled series: {@code bin/bench detection FOLDER [DETECTOR...]}. */
public final class DetectionBenchmark {
    private DetectionBenchmark() {}

    public static void main(String[] args) {
        if (args.length == 0) {
            System.err.println("usage: bin/bench detection FOLDER [virtdrift|paper|rule|mahalanobis|forest]...");
            System.exit(2);
        }
        List<Contestant> contestants = args.length == 1
                ? List.of(Contestant.values())
                : Arrays.stream(args)
                        .skip(1)
                        .map(name -> Contestant.valueOf(name.toUpperCase(Locale.ROOT)))
                        .toList();
        TextTable table =
                new TextTable("DETECTOR", "AUC-PR", "RECALL", "FALSE/1000", "FALSE/DAY", "FLAGGED", "RIGHT METRIC");
        Map<Contestant, List<Accuracy>> results = new LinkedHashMap<>();
        Series.in(Path.of(args[0]))
                .forEach(series -> contestants.forEach(contestant -> {
                    Accuracy accuracy = Accuracy.of(contestant, series);
                    results.computeIfAbsent(contestant, none -> new ArrayList<>())
                            .add(accuracy);
                    System.err.println(series.name() + " " + String.join(" ", cells(contestant, List.of(accuracy))));
                }));
        results.forEach((contestant, accuracies) -> table.add(cells(contestant, accuracies)));
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        table.print(out);
        out.flush();
    }

    private static String[] cells(Contestant contestant, List<Accuracy> accuracies) {
        Stream<ToDoubleFunction<Accuracy>> figures = Stream.of(
                Accuracy::aucPr,
                Accuracy::recall,
                Accuracy::falsePer1000,
                Accuracy::falsePerDay,
                Accuracy::flagged,
                Accuracy::rightMetric);
        return Stream.concat(
                        Stream.of(contestant.name().toLowerCase(Locale.ROOT)),
                        figures.map(figure -> mean(accuracies, figure)))
                .toArray(String[]::new);
    }

    private static String mean(List<Accuracy> accuracies, ToDoubleFunction<Accuracy> figure) {
        double mean = accuracies.stream()
                .mapToDouble(figure)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
        return Double.isNaN(mean) ? "-" : String.format(Locale.ROOT, "%.3f", mean);
    }
}
