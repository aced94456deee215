package io.virtdrift.cli.trace;

import io.virtdrift.advice.simulation.Counts;
import io.virtdrift.advice.simulation.fleet.SyntheticTenants;
import io.virtdrift.advice.simulation.fleet.Tenant;
import io.virtdrift.cli.terminal.CsvOptions;
import io.virtdrift.source.csv.ColumnFacts;
import io.virtdrift.source.csv.SampleFile;
import io.virtdrift.support.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A picocli mixin with the flags of every command that reads a trace of counts. */
public final class TraceOptions {
    @Option(names = "--column", paramLabel = "NAME", description = "The column of counts, if the file has several.")
    private @Nullable String column;

    @Mixin
    private final CsvOptions csv = new CsvOptions();

    public TraceFile open(Path file) {
        SampleFile samples = csv.open(file);
        try {
            ColumnFacts counts = samples.facts().get(position(samples));
            if (counts.onlyGrows()) {
                throw new BadInputException(samples.name() + ": the column " + counts.name()
                        + " only grows, as a counter does; export the arrivals in each bin");
            }
            return new TraceFile(samples, position(samples));
        } catch (BadInputException refused) {
            samples.close();
            throw refused;
        }
    }

    /** The VMs of that folder, or made-up ones for null. */
    public List<Tenant> tenants(@Nullable Path folder, SplittableRandom random) {
        return folder == null ? SyntheticTenants.make(random) : FleetFolder.read(folder, csv);
    }

    /** Every count in the file. */
    public Counts counts(Path file) {
        try (TraceFile trace = open(file)) {
            return trace.remainingCounts();
        }
    }

    private int position(SampleFile samples) {
        List<String> names = samples.columns();
        if (column == null && names.size() == 1) {
            return 0;
        }
        String problem =
                column == null ? " has " + names.size() + " columns of numbers" : " has no column \"" + column + "\"";
        return IntStream.range(0, names.size())
                .filter(position -> names.get(position).equalsIgnoreCase(column))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(samples.name() + problem + "; choose one with --column, such as "
                                + names.stream().limit(5).collect(Collectors.joining(" or "))));
    }
}
