package io.virtdrift.cli.replay;

import io.virtdrift.backtest.ReplaySummary;
import io.virtdrift.sample.Unit;
import io.virtdrift.support.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of one replay's report, which need no script. That only adds the plots. */
final class ReplayText {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int MOST_LABELLED_DAYS = 35;

    private ReplayText() {}

    /** By their places in report.html. */
    static Map<String, String> parts(ReplaySummary replay) {
        return Map.of(
                "name",
                Html.escaped(replay.name()),
                "span",
                Html.escaped(clock(replay.times().get(0)) + " to "
                        + clock(replay.times().get(replay.times().size() - 1)) + " (" + replay.zone() + "), scored by "
                        + (replay.method().equals("paper") ? "the published method" : "the daemon's detector")),
                "figures",
                figures(replay.counts()),
                "notes",
                notes(replay),
                "days",
                days(replay.days()),
                "causes",
                causes(replay),
                "episodes",
                episodes(replay),
                "footnote",
                Html.escaped(footnote(replay)));
    }

    private static String figures(ReplaySummary.Totals counts) {
        boolean scored = counts.scored() > 0;
        return figure(scored ? count(counts.episodes()) : "–", counts.episodes() == 1 ? "episode" : "episodes")
                + figure(
                        counts.scoredDays() > 0 ? Unit.NONE.format(counts.episodes() / counts.scoredDays()) : "–",
                        "alarms per scored day")
                + figure(
                        scored ? Unit.RATIO.format((double) counts.anomalous() / counts.scored()) : "–",
                        "of scored samples were anomalous")
                + figure(count(counts.samples()), "samples of " + Text.counted(counts.metrics(), "metric"));
    }

    private static String figure(String value, String words) {
        return Html.tag("div class=\"card\"", Html.tag("strong", value) + Html.tag("span class=\"muted\"", words));
    }

    private static String notes(ReplaySummary replay) {
        return replay.notes().isEmpty()
                ? ""
                : Html.card(
                        "Notes on the input",
                        Html.tag(
                                "ul id=\"notes\"",
                                replay.notes().stream()
                                        .map(note -> Html.tag("li", Html.escaped(note)))
                                        .collect(Collectors.joining())));
    }

    private static String days(Map<LocalDate, Integer> days) {
        int most = Math.max(3, Collections.max(days.values()));
        StringBuilder bars = new StringBuilder();
        days.forEach((day, alarms) -> {
            boolean unknown = alarms == ReplaySummary.NO_DATA;
            bars.append(Html.tag(
                    "div class=\"%s\" style=\"height: %s%%\" title=\"%s: %s\""
                            .formatted(
                                    unknown ? "unknown" : alarms == 0 ? "quiet" : "loud",
                                    unknown ? 100 : 100 * alarms / most,
                                    day,
                                    unknown ? "nothing was scored" : alarms),
                    days.size() <= MOST_LABELLED_DAYS ? Html.tag("span", unknown ? "?" : alarms.toString()) : ""));
        });
        int unknown = Collections.frequency(days.values(), ReplaySummary.NO_DATA);
        return Html.tag("div id=\"days\"", bars.toString())
                + Html.tag(
                        "p id=\"day-span\" class=\"muted\"",
                        Html.tag("span", Collections.min(days.keySet()).toString())
                                + Html.tag(
                                        "span",
                                        (days.size() > MOST_LABELLED_DAYS
                                                        ? "At most " + Collections.max(days.values()) + " a day. "
                                                        : "")
                                                + (unknown > 0
                                                        ? "Hatched: nothing was scored, on " + unknown + " of the days."
                                                        : ""))
                                + Html.tag(
                                        "span", Collections.max(days.keySet()).toString()));
    }

    private static String causes(ReplaySummary replay) {
        return replay.causes().isEmpty()
                ? muted("No metric led an episode.")
                : Html.table(Stream.concat(
                                Stream.of(List.of("Leading metric", "Episodes", "In all")),
                                replay.causes().stream()
                                        .map(lead -> List.of(
                                                Html.escaped(lead.title()), count(lead.episodes()), lead.length())))
                        .toList());
    }

    private static String episodes(ReplaySummary replay) {
        if (replay.counts().scored() == 0) {
            return muted("Nothing was scored, so nothing is known. See the notes above.");
        }
        if (replay.episodes().isEmpty()) {
            return muted(
                    replay.notes().isEmpty()
                            ? "Nothing was anomalous."
                            : "No episode was found in what was scored. See the notes above.");
        }
        return (replay.episodes().size() < replay.counts().episodes()
                        ? muted("The worst " + replay.episodes().size() + " of "
                                + count(replay.counts().episodes()) + ".")
                        : "")
                + Html.table(Stream.concat(
                                Stream.of(List.of("Start", "Length", "Harm", "What was different", "Outcome")),
                                replay.episodes().stream()
                                        .map(episode -> List.of(
                                                Html.tag("button", clock(episode.from())),
                                                episode.length(),
                                                Html.tag(
                                                        "span class=\"badge "
                                                                + (episode.harm()
                                                                                .isEmpty()
                                                                        ? "notice"
                                                                        : "warning") + "\"",
                                                        episode.harm().isEmpty() ? "a change" : episode.harm()),
                                                Html.escaped(episode.explanation()),
                                                outcome(episode.outcome()))))
                        .toList());
    }

    private static String outcome(String label) {
        return switch (label) {
            case "accepted" -> "became normal";
            case "ongoing" -> "still going";
            default -> label;
        };
    }

    private static String footnote(ReplaySummary replay) {
        List<String> unrecorded = replay.charts().stream()
                .filter(chart -> chart.values().matches(",*+"))
                .map(ReplaySummary.Chart::title)
                .toList();
        ReplaySummary.Totals counts = replay.counts();
        return (unrecorded.isEmpty() ? "" : "Never recorded: " + String.join(", ", unrecorded) + ". ")
                + (replay.charts().size() < counts.metrics()
                        ? (replay.charts().size() - unrecorded.size()) + " of the " + counts.metrics()
                                + " metrics are plotted, the causes first. "
                        : "")
                + (counts.runLength() > 2
                        ? "Away from episodes, the plots show the lowest and highest of every "
                                + count(counts.runLength()) + " samples. "
                        : "")
                + "Made by virtdrift " + replay.version() + ".";
    }

    private static String muted(String sentence) {
        return Html.tag("p class=\"muted\"", sentence);
    }

    private static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String clock(double wallSeconds) {
        return CLOCK.format(Instant.ofEpochSecond((long) wallSeconds));
    }
}
