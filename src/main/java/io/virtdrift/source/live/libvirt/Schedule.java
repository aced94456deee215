package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Moment;

/**
 * How often libvirt is asked.
 *
 * @param timeoutSeconds how long an answer may take
 */
record Schedule(double sampleSeconds, double timeoutSeconds) {
    private static final int FAST_SAMPLES_PER_REFRESH = 16;
    /** A refresh costs the host several times as much as a sample. */
    private static final double REFRESH_SECONDS = 600;

    /** Whoever samples more often than this has chosen freshness over cost. */
    private static final double FAST_SAMPLE_SECONDS = 10;

    /** Calls that are made together find libvirtd and the JVM awake and their caches warm, and cost less each. */
    private static final double BATCH_SECONDS = 5;

    private static final int MOST_SAMPLES_PER_ROUND = 4;
    private static final double MOST_ROUND_SECONDS = 60;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** For what changes seldom and without an event: the XML, capacities, and anything about a VM that never runs. */
    double refreshSeconds() {
        return sampleSeconds < FAST_SAMPLE_SECONDS ? FAST_SAMPLES_PER_REFRESH * sampleSeconds : REFRESH_SECONDS;
    }

    /** What is probably as it was, such as steady memory, is read once in this many samples: a minute at most. */
    int samplesPerRound() {
        return (int) Math.max(1, Math.min(MOST_SAMPLES_PER_ROUND, MOST_ROUND_SECONDS / sampleSeconds));
    }

    /** The nth VM's first turn from about half an interval after {@code at}. VMs take their turns in a few batches. */
    Moment turnAfter(Moment at, long nth) {
        double batches =
                Math.max(1, Math.floor(sampleSeconds / (sampleSeconds < FAST_SAMPLE_SECONDS ? 1 : BATCH_SECONDS)));
        double turn = Math.floor(Math.floor(phase(nth) * batches) * sampleSeconds / batches);
        double sinceTurn = at.monotonicNanos() / 1e9 - turn;
        // Whole seconds keep a turn on a tick, and not between two.
        return at.plusSeconds(Math.rint(sampleSeconds * Math.ceil(sinceTurn / sampleSeconds + 0.5) - sinceTurn));
    }

    /** Where in a period the nth VM's turn falls, from 0 to 1. Any number of VMs is spread evenly. */
    static double phase(long nth) {
        return (nth * GOLDEN_RATIO) % 1;
    }
}
