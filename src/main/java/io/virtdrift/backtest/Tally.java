package io.virtdrift.backtest;

import io.virtdrift.report.Episode;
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
    record Lead(String metric, long episodes, double seconds) {}

    private final ZoneId zone;

    private final Queue<Episode> worst = new PriorityQueue<>(Comparator.comparingDouble(
            episode -> episode.peak().score() / episode.peak().threshold()));
    private final Map<String, Lead> causes = new HashMap<>();
    private final NavigableMap<LocalDate, Integer> days = new TreeMap<>();
    private long episodes;

    Tally(ZoneId zone) {
        this.zone = zone;
    }

    void count(Episode episode) {
        episodes++;
        worst.add(episode);
        if (worst.size() > MOST_EPISODES) {
            worst.remove();
        }
        String metric = episode.peak().causes().get(0).metric();
        causes.merge(
                metric,
                new Lead(metric, 1, episode.seconds()),
                (all, one) -> new Lead(metric, all.episodes() + 1, all.seconds() + one.seconds()));
        addTo(episode.startEpochMillis() / 1e3, 1);
    }

    /** A sample was scored at that time. */
    void cover(double epochSeconds) {
        addTo(epochSeconds, 0);
    }

    private void addTo(double epochSeconds, int count) {
        days.merge(dayOf(epochSeconds), count, Integer::sum);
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
    List<Lead> causes() {
        return causes.values().stream()
                .sorted(Comparator.comparingLong(Lead::episodes)
                        .thenComparingDouble(Lead::seconds)
                        .reversed()
                        .thenComparing(Lead::metric))
                .toList();
    }

    /** The episodes that started on each of the last days of a span, quiet days included. */
    Map<LocalDate, Integer> perDay(double firstEpochSeconds, double lastEpochSeconds) {
        LocalDate last = dayOf(lastEpochSeconds);
        LocalDate first = Collections.max(List.of(dayOf(firstEpochSeconds), last.minusDays(MOST_DAYS - 1)));
        Map<LocalDate, Integer> counts = new TreeMap<>();
        first.datesUntil(last.plusDays(1))
                .forEach(day -> counts.put(day, days.getOrDefault(day, ReplaySummary.NO_DATA)));
        return counts;
    }

    private LocalDate dayOf(double epochSeconds) {
        return LocalDate.ofInstant(Instant.ofEpochSecond((long) epochSeconds), zone);
    }
}
