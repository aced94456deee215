package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.flag;
import static io.virtdrift.serve.metrics.Family.gauge;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.report.Findings;
import java.util.List;

/** The families that VMs and the host both have, each under its own prefix. */
final class SharedFamilies {
    private SharedFamilies() {}

    static List<Family<Findings>> model(String prefix) {
        return List.of(
                flag(
                        prefix + "model_ready",
                        "Whether the model has finished its warm-up.",
                        findings -> findings.assessment().ready()),
                counter(
                        prefix + "model_samples_total",
                        "Samples learned, across restarts.",
                        findings -> findings.assessment().samples()),
                counter(prefix + "anomaly_episodes_total", "Anomalies raised, across restarts.", Findings::episodes),
                counter(
                        prefix + "new_normals_total",
                        "Anomalies that ended because the model accepted the change.",
                        Findings::newNormals));
    }

    static List<Family<Assessment>> score(String prefix) {
        return List.of(
                gauge(
                        prefix + "anomaly_score",
                        "How far the latest sample is from normal; only while scored.",
                        Assessment::score),
                gauge(
                        prefix + "anomaly_threshold",
                        "The score above which a sample is unusual; only while scored.",
                        Assessment::threshold),
                gauge(
                        prefix + "memory_full_seconds",
                        "Time until memory is full; only while it trends that way.",
                        Assessment::secondsUntilMemoryFull));
    }

    static List<Family<BurstState>> bursts(String prefix) {
        return List.of(
                gauge(
                        prefix + "burst_index",
                        "The index of dispersion of packet arrivals, which is 1 for Poisson arrivals.",
                        BurstState::index),
                gauge(
                        prefix + "burst_unit_free_index",
                        "That index divided by the mean arrivals in a bin.",
                        BurstState::unitFreeIndex),
                flag(prefix + "bursting", "Whether a burst is under way.", BurstState::bursting),
                counter(prefix + "bursts_total", "Bursts that have started.", BurstState::bursts),
                counter(prefix + "burst_seconds_total", "Time spent in bursts.", BurstState::burstSeconds));
    }
}
