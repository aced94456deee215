package io.virtdrift.backtest;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a report says of one replay, gathered sample by sample in bounded space. */
public final class Backtest implements Machine.Listener {
    private static final int MOST_CHARTS = 24;
    private static final int MOST_NAME_CHARS = 200;
    private static final MathContext PLOTTED_DIGITS = new MathContext(5);

    private final String name;
    private final List<String> metrics;
    private final Method method;
    private final ZoneId zone;
    private final Tally tally;
    private final Outline values;
    private final Outline scores = new Outline(2);
    private final double[] scoreAndThreshold = new double[2];
    private long samples;
    private long scored;
    private long anomalous;
    private double scoredSeconds;
    private double latestStepSeconds = Double.POSITIVE_INFINITY;
    private double firstEpochSeconds;
    private double lastEpochSeconds;

    public Backtest(Replay replay, Method method, ZoneId zone) {
        // Reports get passed around, and a folder is no part of a name.
        name = replay.name().substring(replay.name().lastIndexOf('/') + 1);
        metrics = replay.metrics();
        this.method = method;
        this.zone = zone;
        tally = new Tally(zone);
        values = new Outline(metrics.size());
    }

    @Override
    public void scored(Sample sample, Scorer scorer) {
        double epochSeconds = sample.at().epochSeconds();
        firstEpochSeconds = samples++ == 0 ? epochSeconds : firstEpochSeconds;
        lastEpochSeconds = Math.max(lastEpochSeconds, epochSeconds);
        scoreAndThreshold[0] = scorer.score();
        scoreAndThreshold[1] = scorer.threshold();
        scores.add(lastEpochSeconds, scoreAndThreshold);
        values.add(lastEpochSeconds, sample.values());
        if (scorer.ready()) {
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

    /** What report.js draws. Times are seconds on the zone's wall clock. */
    public Map<String, Object> page() {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("name", shown(name, MOST_NAME_CHARS));
        data.put("version", Version.number());
        data.put("method", method.name().toLowerCase(Locale.ROOT));
        data.put("zone", zone.getId());
        data.put(
                "counts",
                Map.of(
                        "samples",
                        samples,
                        "scored",
                        scored,
                        "anomalous",
                        anomalous,
                        "episodes",
                        tally.episodes(),
                        "scoredDays",
                        scoredSeconds / 86_400,
                        "metrics",
                        metrics.size(),
                        "runLength",
                        scores.runLength()));
        data.put("times", Arrays.stream(scores.times()).map(this::wallClock).toArray());
        data.put("score", points(scores.values(0)));
        data.put("threshold", points(scores.values(1)));
        data.put("charts", charts());
        data.put("episodes", tally.worst().stream().map(this::describe).toList());
        data.put(
                "causes",
                tally.causes().stream()
                        .limit(MOST_CHARTS)
                        .map(cause -> Map.of(
                                "title",
                                title(cause.metric()),
                                "episodes",
                                cause.episodes(),
                                "length",
                                length(cause.seconds())))
                        .toList());
        data.put("days", samples == 0 ? Map.of() : tally.perDay(firstEpochSeconds, lastEpochSeconds));
        return data;
    }

    /** The metrics that led episodes come first. */
    private List<Map<String, Object>> charts() {
        return Stream.concat(tally.causes().stream().map(Tally.Lead::metric), metrics.stream())
                .distinct()
                .limit(MOST_CHARTS)
                .map(metric -> Map.<String, Object>of(
                        "title",
                        title(metric),
                        "unit",
                        Feature.named(metric).map(Feature::unit).orElse(Unit.NONE),
                        "values",
                        points(values.values(metrics.indexOf(metric)))))
                .toList();
    }

    private Map<String, Object> describe(Episode episode) {
        Episode.Peak peak = episode.peak();
        return Map.of(
                "from",
                wallClock(episode.startEpochMillis() / 1e3),
                "to",
                wallClock(episode.endEpochMillis() / 1e3),
                "length",
                length(episode.seconds()),
                "outcome",
                episode.outcome().label(),
                "score",
                points(new double[] {peak.score()}),
                "explanation",
                shown(peak.text(), 3 * MOST_NAME_CHARS),
                "leading",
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
