package io.virtdrift.source.live.libvirt;

/**
 * How often libvirt is asked.
 *
 * @param timeoutSeconds how long an answer may take
 */
record Schedule(double sampleSeconds, double timeoutSeconds) {
    private static final int SAMPLES_PER_REFRESH = 16;
    private static final double MOST_REFRESH_SECONDS = 300;
    private static final int MOST_SAMPLES_PER_ROUND = 4;
    private static final double MOST_ROUND_SECONDS = 60;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** For what changes seldom and without an event: the XML, capacities, and anything about a VM that never runs. */
    double refreshSeconds() {
        return Math.min(MOST_REFRESH_SECONDS, SAMPLES_PER_REFRESH * sampleSeconds);
    }

    /** What is probably as it was, such as steady memory, is read once in this many samples: a minute at most. */
    int samplesPerRound() {
        return (int) Math.max(1, Math.min(MOST_SAMPLES_PER_ROUND, MOST_ROUND_SECONDS / sampleSeconds));
    }

    /** Where in a period the nth VM's turn falls, from 0 to 1. Any number of VMs is spread evenly. */
    static double phase(long nth) {
        return (nth * GOLDEN_RATIO) % 1;
    }
}
