package io.virtdrift.app.replay;

import io.virtdrift.anomaly.Scorer;
import io.virtdrift.engine.EpisodeLog;
import io.virtdrift.model.Episode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** Counts a replay's episodes by cause and by day, and keeps the worst of them. */
final class Tally {
    static final int MOST_EPISODES = 200;
    static final int MOST_DAYS = 400;

    /** The episodes that one metric led. */
    record Blame(String metric, long episodes, double seconds) {}

    private final ZoneId zone;
    private final EpisodeLog log = new EpisodeLog(1);
    private final Queue<Episode> worst = new PriorityQueue<>(Comparator.comparingDouble(
            episode -> episode.peak().score() / episode.peak().threshold()));
    private final Map<String, Blame> causes = new HashMap<>();
    private final NavigableMap<LocalDate, Integer> days = new TreeMap<>();
    private long episodes;

    Tally(ZoneId zone) {
        this.zone = zone;
    }

    void observe(double epochSeconds, Scorer scorer) {
        boolean wasOngoing = log.isOngoing();
        if (scorer.anomalous() || wasOngoing) {
            log.observe(Math.round(epochSeconds * 1e3), scorer.assessment());
        }
        if (wasOngoing && !log.isOngoing()) {
            count(log.recent().get(0));
        }
    }

    /** Counts the episode that is still under way, if any. */
    void finish() {
        if (log.isOngoing()) {
            count(log.recent().get(0));
        }
    }

    private void count(Episode episode) {
        episodes++;
        worst.add(episode);
        if (worst.size() > MOST_EPISODES) {
            worst.remove();
        }
        String metric = episode.peak().causes().get(0).metric();
        causes.merge(
                metric,
                new Blame(metric, 1, (episode.endEpochMillis() - episode.startEpochMillis()) / 1e3),
                (all, one) -> new Blame(metric, all.episodes() + 1, all.seconds() + one.seconds()));
        days.merge(dayOf(episode.startEpochMillis() / 1e3), 1, Integer::sum);
        if (days.size() > MOST_DAYS) {
            days.pollFirstEntry();
        }
    }

    long episodes() {
        return episodes;
    }

    /** Oldest first. */
    List<Episode> worst() {
        return worst.stream()
                .sorted(Comparator.comparingLong(Episode::startEpochMillis))
                .toList();
    }

    /** The most frequent first. */
    List<Blame> causes() {
        return causes.values().stream()
                .sorted(Comparator.comparingLong(Blame::episodes)
                        .thenComparingDouble(Blame::seconds)
                        .reversed()
                        .thenComparing(Blame::metric))
                .toList();
    }

    /** The episodes that started on each of the last days of a span, quiet days included. */
    Map<LocalDate, Integer> perDay(double firstEpochSeconds, double lastEpochSeconds) {
        LocalDate last = dayOf(lastEpochSeconds);
        LocalDate first = Collections.max(List.of(dayOf(firstEpochSeconds), last.minusDays(MOST_DAYS - 1)));
        Map<LocalDate, Integer> counts = new TreeMap<>();
        first.datesUntil(last.plusDays(1)).forEach(day -> counts.put(day, days.getOrDefault(day, 0)));
        return counts;
    }

    private LocalDate dayOf(double epochSeconds) {
        return LocalDate.ofInstant(Instant.ofEpochSecond((long) epochSeconds), zone);
    }
}
