package io.virtdrift.backtest;

import io.virtdrift.source.history.Span;
import java.time.Duration;
import java.time.Instant;

/**
 * The time that a backtest is about.
 *
 * @param leadIn how much before it is learned first, as the daemon would have
 */
public record Timeframe(Instant since, Instant until, Duration leadIn, Duration sampleInterval) {
    Span itself() {
        return Span.coarse(since, until, sampleInterval);
    }

    /** With its lead-in, and every scrape of its own. */
    Span inFull() {
        return Span.closingIn(since.minus(leadIn), since, until, sampleInterval);
    }

    /** With its lead-in, all at the coarse step. */
    Span inOutline() {
        return Span.coarse(since.minus(leadIn), until, sampleInterval);
    }

    boolean hasBegunAt(long epochMillis) {
        return epochMillis >= since.toEpochMilli();
    }
}
