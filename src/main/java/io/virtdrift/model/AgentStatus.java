package io.virtdrift.model;

/**
 * The daemon's account of itself.
 *
 * @param simulated the VMs are the demo's
 * @param savesFailing the latest attempt to save a model failed
 * @param saveFailures how many have failed
 * @param damagedModels how many model files were set aside
 * @param tickSeconds the time spent in the sampling loop so far
 */
public record AgentStatus(
        String version,
        String hostName,
        boolean simulated,
        Moment startedAt,
        double sampleIntervalSeconds,
        double warmUpSeconds,
        boolean savesFailing,
        long saveFailures,
        long damagedModels,
        double tickSeconds) {}
