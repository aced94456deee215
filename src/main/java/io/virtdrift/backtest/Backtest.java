package io.virtdrift.backtest;

import io.virtdrift.detect.Cause;
import io.virtdrift.detect.Method;
import io.virtdrift.detect.Scorer;
import io.virtdrift.engine.Machine;
import io.virtdrift.report.Episode;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Gaps;
import io.virtdrift.sample.Sample;
import io.virtdrift.sample.Unit;
import io.virtdrift.support.Text;
import io.virtdrift.support.Version;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a report says of one replay, gathered sample by sample in bounded space. */
public final class Backtest implements Machine.Listener {
    private static final int USUAL_CHARTS = 24;

    /** Each takes up to 50 kB. */
    private static final int MOST_CHARTS = 80;

    private static final int MOST_NAME_CHARS = 200;
    private static final MathContext PLOTTED_DIGITS = new MathContext(5);

    private final Replay replay;
    private final List<String> metrics;
    private final Method method;
    private final ZoneId zone;
    private final Tally tally;
    /** The metrics, and after them the score and the threshold. */
    private final Outline outline;

    private long samples;
    private long scored;
    private long anomalous;
    private double scoredSeconds;
    private double latestStepSeconds = Double.POSITIVE_INFINITY;
    private double firstEpochSeconds;
    private double lastEpochSeconds;

    public Backtest(Replay replay, Method method, ZoneId zone) {
        this.replay = replay;
        metrics = replay.metrics();
        this.method = method;
        this.zone = zone;
        tally = new Tally(zone);
        outline = new Outline(metrics.size() + 2);
    }

    @Override
    public void scored(Sample sample, Scorer scorer) {
        double epochSeconds = sample.at().epochSeconds();
        firstEpochSeconds = samples++ == 0 ? epochSeconds : firstEpochSeconds;
        lastEpochSeconds = Math.max(lastEpochSeconds, epochSeconds);
        double[] row = Arrays.copyOf(sample.values(), metrics.size() + 2);
        row[metrics.size()] = scorer.score();
        row[metrics.size() + 1] = scorer.threshold();
        outline.add(lastEpochSeconds, row, scorer.anomalous());
        if (scorer.ready()) {
            if (Arrays.stream(sample.values()).anyMatch(Double::isFinite)) {
                tally.cover(epochSeconds);
            }
            scored++;
            anomalous += scorer.anomalous() ? 1 : 0;
            scoredSeconds += Gaps.isGap(sample.seconds(), latestStepSeconds) ? latestStepSeconds : sample.seconds();
        }
        latestStepSeconds = sample.seconds() > 0 ? sample.seconds() : latestStepSeconds;
    }

    @Override
    public void episode(Episode episode) {
        if (!episode.isOngoing()) {
            tally.count(episode);
        }
    }

    @Override
    public void episodeUnfinished(Episode episode) {
        tally.count(episode);
    }

    /** Call it once, after the last sample. */
    public ReplaySummary summary(List<String> notes) {
        outline.finish();
        // Reports get passed around, and a folder is no part of a name.
        String name = replay.name().substring(replay.name().lastIndexOf('/') + 1);
        return new ReplaySummary(
                shown(name, MOST_NAME_CHARS),
                Version.number(),
                method.name().toLowerCase(Locale.ROOT),
                zone.getId(),
                new ReplaySummary.Totals(
                        samples,
                        scored,
                        anomalous,
                        tally.episodes(),
                        scoredSeconds / 86_400,
                        metrics.size(),
                        outline.runLength()),
                notes.stream().map(note -> shown(note, 20 * MOST_NAME_CHARS)).toList(),
                tally.causes().stream()
                        .limit(MOST_CHARTS)
                        .map(cause -> new ReplaySummary.Lead(
                                title(cause.metric()), cause.episodes(), length(cause.seconds())))
                        .toList(),
                tally.worst().stream().map(this::describe).toList(),
                tally.perDay(firstEpochSeconds, lastEpochSeconds),
                Arrays.stream(outline.times()).map(this::wallClock).boxed().toList(),
                points(outline.values(metrics.size())),
                points(outline.values(metrics.size() + 1)),
                charts());
    }

    /** Every metric that a listed episode names comes first. */
    private List<ReplaySummary.Chart> charts() {
        List<String> named = Stream.concat(
                        tally.causes().stream().map(Tally.Lead::metric),
                        tally.worst().stream()
                                .flatMap(episode -> episode.peak().causes().stream())
                                .map(Cause::metric))
                .distinct()
                .toList();
        return Stream.concat(named.stream(), metrics.stream())
                .distinct()
                .limit(Math.min(MOST_CHARTS, Math.max(USUAL_CHARTS, named.size())))
                .map(metric -> new ReplaySummary.Chart(
                        title(metric), replay.unitOf(metric), points(outline.values(metrics.indexOf(metric)))))
                .toList();
    }

    private ReplaySummary.Row describe(Episode episode) {
        Episode.Peak peak = episode.peak();
        return new ReplaySummary.Row(
                wallClock(episode.startEpochMillis() / 1e3),
                wallClock(episode.endEpochMillis() / 1e3),
                length(episode.seconds()),
                episode.outcome().label(),
                peak.harm().label(),
                shown(replay.inUnits(peak.text(), peak.causes()), 3 * MOST_NAME_CHARS),
                peak.causes().stream().map(cause -> title(cause.metric())).toList());
    }

    private static String length(double seconds) {
        return seconds > 0 ? Unit.SECONDS.format(seconds) : "one sample";
    }

    private double wallClock(double epochSeconds) {
        return epochSeconds
                + zone.getRules()
                        .getOffset(Instant.ofEpochSecond((long) epochSeconds))
                        .getTotalSeconds();
    }

    private static String title(String metric) {
        return shown(Feature.named(metric).map(Feature::words).orElse(metric), MOST_NAME_CHARS);
    }

    private static String shown(String text, int mostChars) {
        String printable = Text.printable(text);
        return printable.length() > mostChars ? printable.substring(0, mostChars) + "..." : printable;
    }

    /** Separated by commas, with nothing for a gap. That is shorter than JSON's nulls. */
    private static String points(double[] values) {
        return Arrays.stream(values)
                .mapToObj(value -> Double.isFinite(value)
                        ? new BigDecimal(value, PLOTTED_DIGITS)
                                .stripTrailingZeros()
                                .toString()
                        : "")
                .collect(Collectors.joining(","));
    }
}
