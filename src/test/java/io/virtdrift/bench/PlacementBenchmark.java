package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.virtdrift.testing.Cli;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Means over eight seeds of {@code simulate --fleet}: {@code bin/bench placement FLEET_FOLDER HOSTS MEMORY_GIB [FLAG...]}. */
public final class PlacementBenchmark {
    private static final int SEEDS = 8;

    private PlacementBenchmark() {}

    public static void main(String[] arguments) {
        if (arguments.length < 3) {
            System.err.println(
                    "usage: bin/bench placement FLEET_FOLDER HOSTS MEMORY_GIB [FLAG...], where the flags are simulate's");
            System.exit(2);
        }
        Map<String, List<Double>> figures = new LinkedHashMap<>();
        for (int seed = 1; seed <= SEEDS; seed++) {
            Stream<String> command = Stream.of(
                    "simulate",
                    "--json",
                    "--fleet=" + arguments[0],
                    "--hosts=" + arguments[1],
                    "--memory-gib=" + arguments[2],
                    "--seed=" + seed);
            Cli simulate =
                    Cli.run(Stream.concat(command, Stream.of(arguments).skip(3)).toArray());
            assertThat(simulate.exitCode()).as(simulate.err()).isZero();
            JsonParser.parseString(simulate.out())
                    .getAsJsonObject()
                    .asMap()
                    .values()
                    .forEach(job -> job.getAsJsonObject()
                            .asMap()
                            .forEach((policy, results) -> results.getAsJsonObject()
                                    .asMap()
                                    .forEach((name, value) -> figures.computeIfAbsent(
                                                    policy + " " + name, first -> new ArrayList<>())
                                            .add(value.getAsDouble()))));
        }
        figures.forEach((name, values) -> System.out.printf(
                Locale.ROOT,
                "%-36s %.3g, from %.3g to %.3g%n",
                name,
                values.stream().mapToDouble(one -> one).average().orElseThrow(),
                Collections.min(values),
                Collections.max(values)));
    }
}
