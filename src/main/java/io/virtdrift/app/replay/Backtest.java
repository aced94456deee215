package io.virtdrift.app.replay;

import io.virtdrift.anomaly.Scorer;
import io.virtdrift.app.Version;
import io.virtdrift.app.terminal.CsvOutput;
import io.virtdrift.collect.Recording;
import io.virtdrift.model.Assessment;
import io.virtdrift.model.Episode;
import io.virtdrift.model.Feature;
import io.virtdrift.model.Text;
import io.virtdrift.model.Unit;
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
public final class Backtest {
    private static final int MOST_CHARTS = 24;
    private static final int MOST_NAME_CHARS = 200;
    private static final MathContext PLOTTED_DIGITS = new MathContext(5);
    /** A longer step is a gap, in which nothing was watched. */
    private static final double LONGEST_STEP_RATIO = 5;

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

    public Backtest(Recording recording, Method method, ZoneId zone) {
        // Reports get passed around, and a folder is no part of a name.
        name = recording.name().substring(recording.name().lastIndexOf('/') + 1);
        metrics = recording.columns();
        this.method = method;
        this.zone = zone;
        tally = new Tally(zone);
        values = new Outline(metrics.size());
    }

    /** Call it after {@code scorer} has seen the sample. */
    public void observe(Recording sample, double elapsedSeconds, Scorer scorer) {
        firstEpochSeconds = samples++ == 0 ? sample.epochSeconds() : firstEpochSeconds;
        lastEpochSeconds = Math.max(lastEpochSeconds, sample.epochSeconds());
        scoreAndThreshold[0] = scorer.score();
        scoreAndThreshold[1] = scorer.threshold();
        scores.add(lastEpochSeconds, scoreAndThreshold);
        values.add(lastEpochSeconds, sample.values());
        tally.observe(sample.epochSeconds(), scorer);
        if (scorer.ready()) {
            scored++;
            anomalous += scorer.anomalous() ? 1 : 0;
            scoredSeconds +=
                    elapsedSeconds > LONGEST_STEP_RATIO * latestStepSeconds ? latestStepSeconds : elapsedSeconds;
        }
        latestStepSeconds = elapsedSeconds > 0 ? elapsedSeconds : latestStepSeconds;
    }

    /** Ends the replay, and gives what report.js draws. Times are seconds on the zone's wall clock. */
    Map<String, Object> finish() {
        tally.finish();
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
        return Stream.concat(tally.causes().stream().map(Tally.Blame::metric), metrics.stream())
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
        Assessment peak = episode.peak();
        return Map.of(
                "from",
                wallClock(episode.startEpochMillis() / 1e3),
                "to",
                wallClock(episode.endEpochMillis() / 1e3),
                "length",
                length((episode.endEpochMillis() - episode.startEpochMillis()) / 1e3),
                "outcome",
                episode.outcome().label(),
                "score",
                CsvOutput.number(peak.score()),
                "explanation",
                shown(peak.explanation(), 3 * MOST_NAME_CHARS),
                "leading",
                peak.leading().stream().map(cause -> title(cause.metric())).toList());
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
