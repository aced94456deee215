package io.virtdrift.source.history;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The VM starts of a fleet's last hours, from Prometheus. Each minute is asked for once. */
public final class StartsHistory {
    /** Longer than the memory of the index of dispersion. */
    private static final int MINUTES = 360;

    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final PrometheusClient client;
    private final String perSecond;
    private final NavigableMap<Long, Double> byEpochSecond = new TreeMap<>();
    private Instant unreadFrom = Instant.EPOCH;

    /** The series of the query {@code perSecond} are added up. */
    public StartsHistory(PrometheusClient client, String perSecond) {
        this.client = client;
        this.perSecond = perSecond;
    }

    /** The starts in each minute that is known, oldest first, and last of all the rate now. Empty if that is unknown. */
    public List<Double> read(Instant now) throws QueryException {
        Optional<Double> latest = client.query(perSecond).stream()
                .map(Series::value)
                .filter(Double::isFinite)
                .reduce(Double::sum);
        if (latest.isEmpty()) {
            return List.of();
        }
        Instant last = now.minusSeconds(30).truncatedTo(ChronoUnit.MINUTES);
        Instant first = last.minus(MINUTE.multipliedBy(MINUTES));
        byEpochSecond.headMap(first.getEpochSecond()).clear();
        if (!unreadFrom.isAfter(last)) {
            readMinutes(unreadFrom.isAfter(first) ? unreadFrom : first, last);
            unreadFrom = last.plus(MINUTE);
        }
        return Stream.concat(byEpochSecond.values().stream(), latest.stream())
                .map(rate -> rate * MINUTE.toSeconds())
                .toList();
    }

    private void readMinutes(Instant from, Instant to) throws QueryException {
        try {
            for (Series series : client.range(perSecond, from, to, MINUTE)) {
                for (int point = 0; point < series.size(); point++) {
                    byEpochSecond.merge((long) series.epochSeconds(point), series.value(point), Double::sum);
                }
            }
        } catch (QueryException failure) {
            // A past that is too much to read would be so at each try, so the present has to do.
            if (!failure.tooLarge() && !failure.timedOut()) {
                throw failure;
            }
        }
    }
}
