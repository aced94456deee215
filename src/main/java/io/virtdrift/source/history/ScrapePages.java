package io.virtdrift.source.history;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Fetches one VM's raw samples a stretch of time at a time, in stretches that suit the server's limits. */
final class ScrapePages {
    private static final long FIRST_PAGE_MILLIS = 3_600_000;
    private static final long SHORTEST_PAGE_MILLIS = 5000;
    /** Under the day that query front ends split at, and that some allow at most. */
    private static final long LONGEST_PAGE_MILLIS = 16 * FIRST_PAGE_MILLIS;
    /** About a megabyte of JSON. */
    private static final int GROW_BELOW_POINTS = 40_000;

    private final PrometheusClient client;
    private final String selector;
    private final long startMillis;
    private final long endMillis;
    private long doneMillis;
    private long pageMillis = FIRST_PAGE_MILLIS;
    private long longestPageMillis = LONGEST_PAGE_MILLIS;
    private Iterator<DomainScrape> page = Collections.emptyIterator();

    ScrapePages(PrometheusClient client, String matchers, Instant start, Instant end) {
        this.client = client;
        selector = "{__name__=~\"" + String.join("|", new TreeSet<>(ExporterMetric.BY_NAME.keySet())) + "\"," + matchers
                + "}";
        startMillis = start.toEpochMilli();
        endMillis = end.toEpochMilli();
        doneMillis = startMillis - 1;
    }

    /** Null at the end. */
    @Nullable
    DomainScrape next() throws QueryException {
        while (!page.hasNext() && doneMillis < endMillis) {
            try {
                fetch(Math.min(endMillis, doneMillis + pageMillis));
            } catch (QueryException refused) {
                if (!refused.tooLarge() || pageMillis <= SHORTEST_PAGE_MILLIS) {
                    throw refused;
                }
                pageMillis /= 2;
                longestPageMillis = pageMillis;
            }
        }
        return page.hasNext() ? page.next() : null;
    }

    double doneRatio() {
        return (double) (doneMillis - startMillis) / (endMillis - startMillis);
    }

    private void fetch(long untilMillis) throws QueryException {
        List<Series> series =
                client.query(selector + "[" + (untilMillis - doneMillis) + "ms]", Instant.ofEpochMilli(untilMillis));
        // Before version 3 a range includes its start, which the page before has covered.
        page = DomainScrape.regroup(series, doneMillis).iterator();
        doneMillis = untilMillis;
        if (series.stream().mapToInt(Series::size).sum() < GROW_BELOW_POINTS) {
            pageMillis = Math.min(longestPageMillis, 2 * pageMillis);
        }
    }
}
