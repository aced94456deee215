package io.virtdrift.source.history;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/**
 * A stretch of the past. It is read at a coarse step up to {@code fineFrom}, and from there scrape by scrape.
 *
 * @param sampleInterval scrapes that are closer together than this are merged
 */
public record Span(Instant start, Instant fineFrom, Instant end, Duration sampleInterval) {
    /** As short as the shortest stay, so that a spike which is usual for a VM is still seen. */
    private static final Duration LEAST_COARSE_STEP = Duration.ofMinutes(1);

    /** An hour at the default interval. */
    private static final int FINE_SAMPLES = 240;

    public static Span coarse(Instant start, Instant end, Duration sampleInterval) {
        return new Span(start, end, end, sampleInterval);
    }

    /** With every scrape from a little before {@code focus}. */
    public static Span closingIn(Instant start, Instant focus, Instant end, Duration sampleInterval) {
        return new Span(start, focus.minus(sampleInterval.multipliedBy(FINE_SAMPLES)), end, sampleInterval);
    }

    Duration coarseStep() {
        return Collections.max(List.of(LEAST_COARSE_STEP, sampleInterval.truncatedTo(ChronoUnit.SECONDS)));
    }
}
