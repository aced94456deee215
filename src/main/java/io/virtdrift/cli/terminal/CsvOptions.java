package io.virtdrift.cli.terminal;

import io.virtdrift.source.csv.Conventions;
import io.virtdrift.source.csv.Conventions.DateOrder;
import io.virtdrift.source.csv.Conventions.DecimalMark;
import io.virtdrift.source.csv.SampleFile;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin with the flags of every command that reads a CSV file. */
public final class CsvOptions {
    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of times that name none, such as Europe/Berlin. Default: UTC")
    private String zone = "UTC";

    @Option(
            names = "--date-order",
            paramLabel = "dmy|mdy",
            description = "How to read 01/02/2024, if the file does not show it.")
    private @Nullable DateOrder dateOrder;

    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            description = "How to read 1,234, if the file does not show it.")
    private @Nullable DecimalMark decimalMark;

    @Option(names = "--ignore", paramLabel = "COLUMN", description = "Leave this column out. May be repeated.")
    private List<String> ignored = new ArrayList<>();

    public SampleFile open(Path file) {
        return SampleFile.open(file, conventions());
    }

    public Conventions conventions() {
        return new Conventions(dateOrder, decimalMark, zone(), ignored);
    }

    public ZoneId zone() {
        return When.zone(zone);
    }
}
