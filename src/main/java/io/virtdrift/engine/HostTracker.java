package io.virtdrift.engine;

import io.virtdrift.features.Arrivals;
import io.virtdrift.features.Features;
import io.virtdrift.features.Promises;
import io.virtdrift.model.Feature;
import io.virtdrift.model.HostMemory;
import io.virtdrift.model.HostReading;
import io.virtdrift.model.HostReport;
import io.virtdrift.model.Readings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the host itself. */
final class HostTracker {
    private final Learner learner;
    private final BurstMeter bursts = new BurstMeter(Arrivals.atHost());
    private @Nullable HostReading baseline;
    private List<HostMemory> memory = List.of();
    private double cpuUsageRatio = Double.NaN;
    private double memoryUsedRatio = Double.NaN;

    HostTracker(Learner learner) {
        this.learner = learner;
    }

    HostReport observe(Readings readings) {
        HostReading reading = readings.host();
        bursts.observe(readings.ingress());
        if (reading == null) {
            cpuUsageRatio = Double.NaN;
            memoryUsedRatio = Double.NaN;
            memory = List.of();
        } else if (!reading.equals(baseline)) {
            memory = readings.libvirtUp() ? Promises.against(reading.memory(), readings.vms()) : reading.memory();
        }
        if (baseline != null && reading != null && reading.at().secondsSince(baseline.at()) > 0) {
            double[] values = Features.between(baseline, reading);
            learner.observe(baseline.at(), reading.at(), values, bursts.takeBurstMark());
            cpuUsageRatio = values[Feature.CPU_USAGE_RATIO.index()];
            memoryUsedRatio = values[Feature.MEMORY_USED_RATIO.index()];
        }
        baseline = reading;
        return new HostReport(
                reading == null ? 0 : reading.cpus(),
                cpuUsageRatio,
                memoryUsedRatio,
                memory,
                learner.findings(),
                bursts.state());
    }

    void save() {
        learner.save();
    }
}
