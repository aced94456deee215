package io.virtdrift.cli.trace;

import io.virtdrift.advice.simulation.fleet.RebalancingRun;
import io.virtdrift.advice.simulation.fleet.Tenant;
import io.virtdrift.cli.terminal.CsvOptions;
import io.virtdrift.cli.terminal.CsvOutput;
import io.virtdrift.source.csv.NamedRows;
import io.virtdrift.source.csv.SampleFile;
import io.virtdrift.support.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads a fleet for the simulator: {@code vms.csv} has each VM's size, and {@code demand.csv} its busy vCPUs over time. */
public final class FleetFolder {
    /** Thirteen weeks, which take 100 MB at the limit of 1,000 columns. */
    private static final int MOST_STEPS = 91 * Tenant.DAY_STEPS;

    private FleetFolder() {}

    /** Rows are averaged or repeated to steps of five minutes. A missing value is taken to be the one before. */
    public static List<Tenant> read(Path folder, CsvOptions csv) {
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(
                    folder + " is not a folder; give --fleet one that holds vms.csv and demand.csv");
        }
        Path sizesFile = folder.resolve("vms.csv");
        Map<String, List<Double>> sizes =
                NamedRows.read(sizesFile, "name", List.of("vcpus", "memory_gib"), csv.conventions());
        Path zipped = folder.resolve("demand.csv.gz");
        try (SampleFile demand = csv.open(Files.exists(zipped) ? zipped : folder.resolve("demand.csv"))) {
            Map<String, List<Double>> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            anyCase.putAll(sizes);
            List<String> names = demand.columns();
            List<float[]> steps = steps(demand);
            List<Tenant> tenants = new ArrayList<>();
            for (int column = 0; column < names.size(); column++) {
                List<Double> size = sizes.getOrDefault(names.get(column), anyCase.get(names.get(column)));
                if (size == null
                        || !(size.get(0) >= 1 && size.get(0) <= 4096 && size.get(1) >= 0 && size.get(1) <= 1e6)) {
                    throw new BadInputException(sizesFile + " has no usable size for " + names.get(column)
                            + "; give it a row with its vCPUs and GiB");
                }
                float[] busyCpus = new float[steps.size()];
                for (int step = 0; step < busyCpus.length; step++) {
                    busyCpus[step] = steps.get(step)[column];
                }
                tenants.add(new Tenant(size.get(0).intValue(), (long) (size.get(1) * (1L << 30)), busyCpus));
            }
            if (sizes.size() > names.size()) {
                throw new BadInputException(sizesFile + " has " + sizes.size() + " VMs, but " + demand.name()
                        + " has numbers for only " + names.size() + "; give each VM a column, or remove its row");
            }
            return tenants;
        }
    }

    private static List<float[]> steps(SampleFile demand) {
        List<float[]> steps = new ArrayList<>();
        int[] counts = new int[demand.columns().size()];
        double firstSeconds = Double.NaN;
        while (demand.next()) {
            firstSeconds = steps.isEmpty() ? demand.epochSeconds() : firstSeconds;
            long step = Math.round((demand.epochSeconds() - firstSeconds) / 60 / Tenant.STEP_MINUTES);
            if (step >= MOST_STEPS) {
                throw new BadInputException(
                        demand.name() + " covers more than the limit of 91 days; export a shorter time");
            }
            while (steps.size() <= step) {
                steps.add(
                        steps.isEmpty()
                                ? new float[counts.length]
                                : steps.get(steps.size() - 1).clone());
                Arrays.fill(counts, 0);
            }
            float[] means = steps.get(steps.size() - 1);
            for (int column = 0; column < counts.length; column++) {
                double busy = demand.values()[column];
                if (busy < 0 || busy > 4096) {
                    throw new BadInputException(demand.name() + " line " + demand.line() + ": " + CsvOutput.number(busy)
                            + " is not a number of busy vCPUs; correct it, or leave the cell empty");
                }
                if (busy >= 0) {
                    means[column] += (float) ((busy - means[column]) / ++counts[column]);
                }
            }
        }
        if (steps.size() < RebalancingRun.HISTORY_STEPS + Tenant.DAY_STEPS) {
            throw new BadInputException(demand.name()
                    + " covers under eight days, and the first seven are only history; export a longer time");
        }
        return steps;
    }
}
