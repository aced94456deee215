package io.virtdrift.source.csv;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A file's columns as the detector should see them: features under their own names, and counters as rates. */
public final class Recording implements AutoCloseable {
    /** In place of a feature, this keeps a column just as it is. */
    public static final String AS_IT_IS = "none";

    private final SampleFile file;
    private final List<Metric> metrics = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final double[] values;

    private static final class Metric {
        final String name;
        final Unit unit;
        final double factor;
        final boolean counter;
        double count = Double.NaN;
        double countedAtSeconds;
        long resets;

        Metric(String name, Unit unit, double factor, boolean counter) {
            this.name = name;
            this.unit = unit;
            this.factor = factor;
            this.counter = counter;
        }

        double read(double value, double epochSeconds) {
            if (!counter || Double.isNaN(value)) {
                return factor * value;
            }
            double rate = value >= count && epochSeconds > countedAtSeconds
                    ? (value - count) / (epochSeconds - countedAtSeconds)
                    : Double.NaN;
            resets += value < count ? 1 : 0;
            count = value;
            countedAtSeconds = epochSeconds;
            return factor * rate;
        }
    }

    /** Each of {@code choices} is {@code COLUMN=FEATURE}. The file is closed with this, or at once if they are refused. */
    public Recording(SampleFile file, List<String> choices) {
        this.file = file;
        values = new double[file.columns().size()];
        try {
            interpret(file.facts(), chosen(choices));
        } catch (BadInputException refused) {
            file.close();
            throw refused;
        }
    }

    public String name() {
        return file.name();
    }

    /** At least one, and no two alike. */
    public List<String> metrics() {
        return metrics.stream().map(metric -> metric.name).toList();
    }

    public Unit unitOf(String name) {
        return metrics.stream()
                .filter(metric -> metric.name.equals(name))
                .map(metric -> metric.unit)
                .findFirst()
                .orElse(Unit.NONE);
    }

    /** What was taken for what, and what was left out. */
    public List<String> notes() {
        return Stream.concat(
                        notes.stream(),
                        metrics.stream()
                                .filter(metric -> metric.resets > 0)
                                .map(metric -> metric.name + " fell at " + metric.resets
                                        + " of the rows, which count as resets and have no rate"))
                .toList();
    }

    /** Moves to the next sample; false at the end. */
    public boolean next() {
        boolean more = file.next();
        for (int metric = 0; more && metric < values.length; metric++) {
            values[metric] = metrics.get(metric).read(file.values()[metric], file.epochSeconds());
        }
        return more;
    }

    public double epochSeconds() {
        return file.epochSeconds();
    }

    /** The array is reused. */
    public double[] values() {
        return values;
    }

    public double doneRatio() {
        return file.doneRatio();
    }

    @Override
    public void close() {
        file.close();
    }

    /** By column; empty for one that is to stay as it is. */
    private Map<String, Optional<Feature>> chosen(List<String> choices) {
        Map<String, Optional<Feature>> chosen = new HashMap<>();
        for (String choice : choices) {
            int split = choice.lastIndexOf('=');
            String feature = choice.substring(split + 1).strip();
            if (split < 0 || (Feature.named(feature).isEmpty() && !feature.equals(AS_IT_IS))) {
                throw new BadInputException("--column is \"" + choice + "\"; write COLUMN=FEATURE, with " + AS_IT_IS
                        + " or one of " + String.join(", ", Feature.METRICS));
            }
            String title = choice.substring(0, split).strip();
            chosen.put(
                    file.columns().stream()
                            .filter(title::equalsIgnoreCase)
                            .findFirst()
                            .orElseThrow(() -> new BadInputException(file.name() + " has no column of numbers called \""
                                    + title + "\"; give --column one such as "
                                    + Columns.shortened(file.columns().get(0)))),
                    Feature.named(feature));
        }
        return chosen;
    }

    private void interpret(List<ColumnFacts> columns, Map<String, Optional<Feature>> chosen) {
        List<Optional<Feature>> certain = columns.stream()
                .map(column -> chosen.getOrDefault(column.name(), Feature.named(column.name())))
                .toList();
        List<Optional<Feature>> titled = columns.stream()
                .map(column -> chosen.containsKey(column.name()) ? Optional.<Feature>empty() : Titles.featureOf(column))
                .toList();
        List<String> taken = new ArrayList<>();
        for (int place = 0; place < columns.size(); place++) {
            ColumnFacts column = columns.get(place);
            Optional<Feature> byTitle = titled.get(place);
            if (certain.get(place).isPresent() && Collections.frequency(certain, certain.get(place)) > 1) {
                throw new BadInputException("two columns of " + file.name() + " would be "
                        + certain.get(place).get().metric() + "; correct --column, or --ignore one");
            }
            Feature feature = certain.get(place)
                    .or(() -> byTitle.filter(
                            one -> Collections.frequency(titled, byTitle) == 1 && !certain.contains(byTitle)))
                    .orElse(null);
            boolean asItIs = chosen.containsKey(column.name()) && feature == null;
            metrics.add(feature == null ? other(column, asItIs) : asFeature(column, feature));
            if (feature != null && !feature.metric().equals(column.name())) {
                taken.add(column.name() + " as " + feature.metric());
            }
        }
        if (!file.textColumns().isEmpty()) {
            notes.add("left out what holds text and no numbers: " + String.join(", ", file.textColumns()));
        }
        if (!taken.isEmpty()) {
            notes.add("took " + String.join(", ", taken));
        }
        List<String> counters = metrics.stream()
                .filter(metric -> metric.counter)
                .map(metric -> metric.name)
                .toList();
        if (!counters.isEmpty()) {
            notes.add("took for a counter what only grows, and scored its rate: " + String.join(", ", counters)
                    + "; --column 'NAME=" + AS_IT_IS + "' keeps a level as it is");
        }
        if (metrics.stream().allMatch(metric -> Feature.named(metric.name).isEmpty())) {
            notes.add(
                    "no column is a known feature, so no episode is called harm; name them as in --column 'NAME=cpu_usage_ratio'");
        }
    }

    private static Metric other(ColumnFacts column, boolean asItIs) {
        if (column.onlyGrows() && !asItIs) {
            return new Metric(
                    column.name(),
                    column.unit() == Unit.BYTES ? Unit.BYTES_PER_SECOND : Unit.PER_SECOND,
                    column.factor(),
                    true);
        }
        // A title that has the unit is shown beside the values anyway.
        return new Metric(column.name(), column.factor() == 1 ? column.unit() : Unit.NONE, 1, false);
    }

    /** A feature under its own name is a rate already, however it grows. */
    private Metric asFeature(ColumnFacts column, Feature feature) {
        boolean bits = column.unit() == Unit.BITS_PER_SECOND;
        boolean counter = column.onlyGrows()
                && !column.name().equals(feature.metric())
                && List.of(Unit.NONE, Unit.BYTES).contains(column.unit())
                && List.of(Unit.PER_SECOND, Unit.BYTES_PER_SECOND).contains(feature.unit());
        if (!List.of(Unit.NONE, feature.unit())
                .contains(bits || column.unit() == Unit.BYTES ? Unit.BYTES_PER_SECOND : column.unit())) {
            throw new BadInputException(file.name() + ": the column " + Columns.shortened(column.name())
                    + " has values such as " + column.unit().format(1) + ", and " + feature.metric() + " has such as "
                    + feature.unit().format(1) + "; choose another feature with --column");
        }
        return new Metric(
                feature.metric(), feature.unit(), bits ? column.factor() / Byte.SIZE : column.factor(), counter);
    }
}
