package io.virtdrift.report;

import io.virtdrift.reading.Moment;

/**
 * The daemon's account of itself.
 *
 * @param simulated the VMs are the demo's
 * @param reloadFailed the settings file was refused when it was last read again, so the rules before it apply
 * @param tickSeconds the time spent in the sampling loop so far
 * @param drained the setting {@code host.drained}
 */
public record AgentStatus(
        String version,
        String hostName,
        boolean simulated,
        Moment startedAt,
        double sampleIntervalSeconds,
        double warmUpSeconds,
        State state,
        boolean reloadFailed,
        double tickSeconds,
        boolean drained) {
    /**
     * How the state folder is doing.
     *
     * @param savesFailing a write has failed and has not succeeded since, or one hangs
     * @param damagedModels how many model files were set aside
     * @param unreadFiles how many could not be read, and are being tried again
     */
    public record State(boolean savesFailing, long saveFailures, long damagedModels, int unreadFiles) {
        public static final State SOUND = new State(false, 0, 0, 0);
    }
}
