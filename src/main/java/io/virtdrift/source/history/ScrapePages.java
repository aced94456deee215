package io.virtdrift.source.history;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches one VM's scrapes a stretch of time at a time, in stretches that suit the server's limits. */
final class ScrapePages {
    private static final long HOUR_MILLIS = 3_600_000;
    private static final long SHORTEST_PAGE_MILLIS = 5000;

    /** Under the day that query front ends split at, and that some allow at most. */
    private static final long LONGEST_PAGE_MILLIS = 16 * HOUR_MILLIS;

    /** Twice this is about a megabyte of JSON. */
    private static final int GROW_BELOW_POINTS = 20_000;

    private static final String NAMES = String.join("|", new TreeSet<>(ExporterMetric.BY_NAME.keySet()));

    private final PrometheusClient client;
    private final String matchers;
    private final long stepMillis;
    private final long startMillis;
    private final long coarseUntilMillis;
    private final long endMillis;
    private long doneMillis;
    private long pageMillis = HOUR_MILLIS;
    private long longestPageMillis = LONGEST_PAGE_MILLIS;
    private Iterator<DomainScrape> page = Collections.emptyIterator();

    ScrapePages(PrometheusClient client, String matchers, Span span) {
        this.client = client;
        this.matchers = client.scope() + matchers;
        stepMillis = span.coarseStep().toMillis();
        startMillis = span.start().toEpochMilli();
        endMillis = span.end().toEpochMilli();
        coarseUntilMillis = atStep(Math.min(endMillis, span.fineFrom().toEpochMilli()));
        doneMillis = startMillis - 1;
    }

    /** Null at the end. */
    @Nullable
    DomainScrape next() throws QueryException {
        while (!page.hasNext() && doneMillis < endMillis) {
            try {
                if (doneMillis < coarseUntilMillis) {
                    fetchCoarse();
                } else {
                    fetchFine();
                }
            } catch (QueryException refused) {
                boolean lessMayDo = (refused.tooLarge() && pageMillis > SHORTEST_PAGE_MILLIS)
                        || (refused.timedOut() && pageMillis > HOUR_MILLIS);
                if (!lessMayDo) {
                    throw refused;
                }
                pageMillis /= 2;
                longestPageMillis = pageMillis;
            }
        }
        return page.hasNext() ? page.next() : null;
    }

    double doneRatio() {
        return (double) (doneMillis - startMillis + 1) / (endMillis - startMillis + 1);
    }

    /** A step's time is not its scrape's, and rates need the true one. A plain selector would repeat a last scrape for minutes. */
    private void fetchCoarse() throws QueryException {
        long firstMillis = atStep(doneMillis) + stepMillis;
        long untilMillis = Math.min(coarseUntilMillis, Math.max(firstMillis, atStep(doneMillis + pageMillis)));
        Instant first = Instant.ofEpochMilli(firstMillis);
        Instant last = Instant.ofEpochMilli(untilMillis);
        Duration step = Duration.ofMillis(stepMillis);
        List<Series> clocks = client.range(
                "timestamp(" + ExporterMetric.CPU_SECONDS.seriesName() + "{" + matchers + "})", first, last, step);
        List<Series> all = clocks.isEmpty()
                ? List.of()
                : client.range("last_over_time(" + selector() + "[" + step.toSeconds() + "s])", first, last, step);
        turnTo(untilMillis, all, clocks.stream().map(clock -> DomainScrape.regroup(all, clock, clock::value)));
        pageMillis = untilMillis == coarseUntilMillis ? Math.min(pageMillis, HOUR_MILLIS) : pageMillis;
    }

    private void fetchFine() throws QueryException {
        long untilMillis = Math.min(endMillis, doneMillis + pageMillis);
        List<Series> all =
                client.query(selector() + "[" + (untilMillis - doneMillis) + "ms]", Instant.ofEpochMilli(untilMillis));
        turnTo(
                untilMillis,
                all,
                all.stream()
                        .filter(series -> series.label("__name__").equals(ExporterMetric.CPU_SECONDS.seriesName()))
                        .map(clock -> DomainScrape.regroup(all, clock, clock::epochSeconds)));
    }

    /** Before version 3 a range includes its start, which the page before has covered. */
    private void turnTo(long untilMillis, List<Series> all, Stream<Collection<DomainScrape>> byTarget) {
        page = byTarget.flatMap(Collection::stream)
                .filter(scrape -> scrape.epochMillis() > doneMillis)
                .sorted(Comparator.comparingLong(DomainScrape::epochMillis))
                .toList()
                .iterator();
        doneMillis = untilMillis;
        if (all.stream().mapToInt(Series::size).sum() < GROW_BELOW_POINTS) {
            pageMillis = Math.min(longestPageMillis, 2 * pageMillis);
        }
    }

    private String selector() {
        return "{__name__=~\"" + NAMES + "\"," + matchers + "}";
    }

    /** Stores that cache their answers move the steps to these times. */
    private long atStep(long epochMillis) {
        return epochMillis / stepMillis * stepMillis;
    }
}
