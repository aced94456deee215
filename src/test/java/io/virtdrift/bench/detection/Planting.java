package io.virtdrift.bench.detection;

import io.virtdrift.detect.Harm;
import io.virtdrift.sample.Stopwatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A real VM's rows with a fault about every two days, and how a detector does on them beside the unchanged rows. */
public final class Planting {
    private static final double DAY_SECONDS = 86_400;

    /** As long as the shipped alert waits. */
    private static final double PAGE_SECONDS = 600;

    private record Planted(PlantedFault kind, int first, int end) {}

    /**
     * One fault's fate.
     *
     * @param minutes until an alarm that the unchanged rows do not have; NaN if there was none
     * @param paged whether harm was named for ten minutes: the fault's own, or any if it has none
     */
    public record Fate(PlantedFault kind, double minutes, boolean paged) {}

    /** The rates are those of the unchanged rows. */
    public record Result(double alarmsPerDay, double pagesPerDay, List<Fate> fates) {}

    private final Series series;
    private final double stepSeconds;
    private final List<double[]> rows;
    private final List<Planted> faults = new ArrayList<>();

    public Planting(Series series, long seed) {
        this.series = series;
        stepSeconds = Accuracy.medianStepSeconds(series);
        rows = series.rows().stream().map(row -> row.values().clone()).toList();
        Random random = new Random(new SplittableRandom(seed + series.name().hashCode()).nextLong());
        int weekRows = rowsIn(7 * DAY_SECONDS);
        List<PlantedFault> turns = new ArrayList<>(List.of(PlantedFault.values()));
        Collections.shuffle(turns, random);
        for (int first = Math.max(weekRows, series.firstScoredRow()) + rowsIn(random.nextDouble(DAY_SECONDS));
                first < rows.size() - rowsIn(DAY_SECONDS);
                first += rowsIn(random.nextDouble(1.5, 2.5) * DAY_SECONDS)) {
            PlantedFault kind = turns.get(0);
            Collections.rotate(turns, -1);
            int end = first + rowsIn(3600 * kind.hours());
            if (kind.plant(new PlantedFault.Site(series, rows, first, end, weekRows))) {
                faults.add(new Planted(kind, first, end));
            }
        }
    }

    public Result tryOn(Contestant contestant) {
        List<Contestant.Verdict> unchanged =
                play(contestant, series.rows().stream().map(Series.Row::values).toList());
        List<Contestant.Verdict> changed = play(contestant, rows);
        List<Contestant.Verdict> scored = unchanged.subList(series.firstScoredRow(), rows.size());
        double days = scored.size() * stepSeconds / DAY_SECONDS;
        return new Result(
                runs(scored, Contestant.Verdict::anomalous, 1) / days,
                runs(scored, verdict -> verdict.harm() != Harm.NONE, rowsIn(PAGE_SECONDS)) / days,
                faults.stream().map(fault -> fate(fault, unchanged, changed)).toList());
    }

    private Fate fate(Planted fault, List<Contestant.Verdict> unchanged, List<Contestant.Verdict> changed) {
        Harm harm = fault.kind().harm();
        double minutes = IntStream.range(fault.first(), fault.end())
                .filter(row ->
                        changed.get(row).anomalous() && !unchanged.get(row).anomalous())
                .mapToDouble(row -> (row + 1 - fault.first()) * stepSeconds / 60)
                .findFirst()
                .orElse(Double.NaN);
        int pages = runs(
                changed.subList(fault.first(), fault.end()),
                verdict -> harm == Harm.NONE ? verdict.harm() != Harm.NONE : verdict.harm() == harm,
                rowsIn(PAGE_SECONDS));
        return new Fate(fault.kind(), minutes, pages > 0);
    }

    private List<Contestant.Verdict> play(Contestant contestant, List<double[]> values) {
        Contestant.Judge judge = contestant.start(series.metrics());
        Stopwatch stopwatch = new Stopwatch();
        List<Contestant.Verdict> verdicts = new ArrayList<>();
        for (int row = 0; row < values.size(); row++) {
            double time = series.rows().get(row).epochSeconds();
            verdicts.add(judge.judge(time, stopwatch.elapsedUntil(time), values.get(row)));
        }
        return verdicts;
    }

    private static int runs(List<Contestant.Verdict> verdicts, Predicate<Contestant.Verdict> inRun, int leastRows) {
        int runs = 0;
        int length = 0;
        for (Contestant.Verdict verdict : verdicts) {
            length = inRun.test(verdict) ? length + 1 : 0;
            runs += length == leastRows ? 1 : 0;
        }
        return runs;
    }

    private int rowsIn(double seconds) {
        return (int) Math.ceil(seconds / stepSeconds);
    }
}
