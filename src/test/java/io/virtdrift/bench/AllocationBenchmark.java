package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import io.virtdrift.advice.simulation.requests.Outcome;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Every policy on every trace in a folder, as {@code simulate} plays them: {@code bin/bench allocation TRACES_FOLDER [FLAG...]}. */
public final class AllocationBenchmark {
    private AllocationBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 0) {
            System.err.println("usage: bin/bench allocation TRACES_FOLDER [FLAG...], where the flags are simulate's");
            System.exit(2);
        }
        List<Path> traces;
        try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
            traces = files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted()
                    .toList();
        }
        for (String neighbours : List.of("--neighbours=true", "--neighbours=false")) {
            Map<String, List<Outcome>> results = new LinkedHashMap<>();
            long start = System.nanoTime();
            for (Path trace : traces) {
                Stream<Object> command = Stream.of("simulate", "--json", "--trace", trace, neighbours);
                collect(
                        Cli.run(Stream.concat(command, Stream.of(arguments).skip(1))
                                .toArray()),
                        results);
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            long jobs = results.values().stream()
                    .flatMap(List::stream)
                    .mapToLong(Outcome::jobs)
                    .sum();
            System.out.printf(
                    Locale.ROOT, "%n%s: %.1f million scored jobs a second%n", neighbours, jobs / seconds / 1e6);
            System.out.println("policy: mean and p99 over capacity's | mean and p99 on "
                    + traces.stream().map(Path::getFileName).toList());
            results.forEach((policy, outcomes) -> print(policy, outcomes, Outcome.across(results.get("capacity"))));
        }
    }

    private static void collect(Cli simulate, Map<String, List<Outcome>> results) {
        assertThat(simulate.exitCode()).as(simulate.err()).isZero();
        JsonParser.parseString(simulate.out())
                .getAsJsonObject()
                .getAsJsonObject("policies")
                .asMap()
                .forEach((policy, figures) -> results.computeIfAbsent(policy, first -> new ArrayList<>())
                        .add(new Gson().fromJson(figures, Outcome.class)));
    }

    private static void print(String policy, List<Outcome> outcomes, Outcome capacity) {
        Outcome all = Outcome.across(outcomes);
        System.out.printf(
                Locale.ROOT, "%-20s %.4f %.4f |", policy, all.mean() / capacity.mean(), all.p99() / capacity.p99());
        outcomes.forEach(outcome -> System.out.printf(Locale.ROOT, "  %.2f %.1f", outcome.mean(), outcome.p99()));
        System.out.println();
    }
}
