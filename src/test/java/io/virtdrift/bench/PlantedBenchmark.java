package io.virtdrift.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.bench.detection.Contestant;
import io.virtdrift.bench.detection.PlantedFault;
import io.virtdrift.bench.detection.Planting;
import io.virtdrift.bench.detection.Series;
import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.detect.Harm;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Faults that are planted in real VMs, beside the peers: {@code bin/bench planted FOLDER [SEED]}. */
public final class PlantedBenchmark {
    private PlantedBenchmark() {}

    public static void main(String[] args) {
        if (args.length == 0) {
            System.err.println("usage: bin/bench planted FOLDER [SEED]");
            System.exit(2);
        }
        long seed = args.length > 1 ? Long.parseLong(args[1]) : 1;
        List<Planting> vms = Series.in(Path.of(args[0]))
                .map(series -> new Planting(series, seed))
                .toList();
        TextTable table = new TextTable(Stream.concat(
                        Stream.of(
                                "DETECTOR",
                                "FALSE/DAY",
                                "PAGES/DAY",
                                "FAULTS",
                                "RECALL",
                                "MINUTES",
                                "PAGED",
                                "MISPAGED"),
                        Arrays.stream(PlantedFault.values()).map(Enum::name))
                .toArray(String[]::new));
        for (Contestant contestant :
                List.of(Contestant.VIRTDRIFT, Contestant.RULE, Contestant.MAHALANOBIS, Contestant.FOREST)) {
            table.add(cells(
                    contestant,
                    vms.parallelStream().map(vm -> vm.tryOn(contestant)).toList()));
        }
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        table.print(out);
        out.flush();
    }

    private static String[] cells(Contestant contestant, List<Planting.Result> results) {
        List<Planting.Fate> fates =
                results.stream().flatMap(result -> result.fates().stream()).toList();
        double[] minutes = fates.stream()
                .filter(fate -> fate.kind() != PlantedFault.LEAK)
                .mapToDouble(Planting.Fate::minutes)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        Predicate<Planting.Fate> caught = fate -> Double.isFinite(fate.minutes());
        Stream<String> overall = Stream.of(
                contestant.name().toLowerCase(Locale.ROOT),
                mean(results.stream().mapToDouble(Planting.Result::alarmsPerDay)),
                mean(results.stream().mapToDouble(Planting.Result::pagesPerDay)),
                String.valueOf(fates.size()),
                share(fates, fate -> true, caught),
                minutes.length == 0 ? "-" : String.valueOf(minutes[minutes.length / 2]),
                share(fates, fate -> fate.kind().harm() != Harm.NONE, Planting.Fate::paged),
                share(fates, fate -> fate.kind().harm() == Harm.NONE, Planting.Fate::paged));
        return Stream.concat(
                        overall,
                        Arrays.stream(PlantedFault.values())
                                .map(kind -> share(fates, fate -> fate.kind() == kind, caught)))
                .toArray(String[]::new);
    }

    private static String share(
            List<Planting.Fate> fates, Predicate<Planting.Fate> among, Predicate<Planting.Fate> counted) {
        return mean(fates.stream().filter(among).mapToDouble(fate -> counted.test(fate) ? 1 : 0));
    }

    private static String mean(DoubleStream values) {
        return String.format(Locale.ROOT, "%.3f", values.average().orElse(Double.NaN));
    }
}
