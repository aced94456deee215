package io.virtdrift.engine;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Episode;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The episodes that are kept, of all machines, and their way to and from the {@link Memory}. */
final class EpisodeLog {
    /** Some thirty times what 1,000 VMs raise in a day. */
    static final int MOST_EPISODES = 5000;

    private final Memory memory;
    private final Duration retention;
    private final NavigableMap<Key, Episode> kept =
            new TreeMap<>(Comparator.comparingLong(Key::startEpochMillis).thenComparing(Key::id));
    private final Map<UUID, Episode> ongoingById = new HashMap<>();
    private @Nullable List<Episode> newestFirst;

    private record Key(long startEpochMillis, UUID id) {
        static Key of(Episode episode) {
            return new Key(episode.startEpochMillis(), episode.id());
        }
    }

    EpisodeLog(Memory memory, Duration retention) {
        this.memory = memory;
        this.retention = retention;
    }

    /** Takes in what the memory has read of earlier runs. */
    void recall() {
        for (Episode episode : memory.takeEpisodes()) {
            if (!kept.containsKey(Key.of(episode))) {
                show(episode);
            }
        }
    }

    /** For a change that a crash may lose. */
    void show(Episode episode) {
        kept.put(Key.of(episode), episode);
        ongoingById.compute(episode.id(), (id, before) -> episode.isOngoing() ? episode : null);
        newestFirst = null;
    }

    void keep(Episode episode) {
        show(episode);
        memory.keep(episode);
        if (kept.size() > MOST_EPISODES) {
            dropOneOfTheBusiest();
        }
    }

    Optional<Episode> latestOf(UUID machine) {
        return kept.descendingMap().values().stream()
                .filter(episode -> episode.machine().uuid().equals(machine))
                .findFirst();
    }

    /** Ends those that no machine carries on, such as the episode of a VM that left while the daemon was down. */
    void interruptUnless(Predicate<Episode> carriedOn) {
        if (!ongoingById.isEmpty()) {
            ongoingById.values().stream()
                    .filter(carriedOn.negate())
                    .toList()
                    .forEach(episode -> keep(episode.ended(Episode.Outcome.INTERRUPTED)));
        }
    }

    void expire(Moment now) {
        long oldestMillis = now.epochMillis() - retention.toMillis();
        while (!kept.isEmpty() && kept.firstKey().startEpochMillis() < oldestMillis) {
            Optional<Episode> expired = kept.values().stream()
                    .takeWhile(episode -> episode.startEpochMillis() < oldestMillis)
                    .filter(episode -> !episode.isOngoing() && episode.endEpochMillis() < oldestMillis)
                    .findFirst();
            if (expired.isEmpty()) {
                return;
            }
            drop(expired.get());
        }
    }

    List<Episode> newestFirst() {
        if (newestFirst == null) {
            newestFirst = List.copyOf(kept.descendingMap().values());
        }
        return newestFirst;
    }

    /** So one restless VM cannot push out the past of the others. */
    private void dropOneOfTheBusiest() {
        kept.values().stream()
                .filter(episode -> !episode.isOngoing())
                .collect(Collectors.groupingBy(
                        episode -> episode.machine().uuid(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .ifPresent(busiest -> drop(busiest.get(0)));
    }

    private void drop(Episode episode) {
        kept.remove(Key.of(episode));
        newestFirst = null;
        memory.drop(episode);
    }
}
