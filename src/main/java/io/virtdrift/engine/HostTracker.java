package io.virtdrift.engine;

import io.virtdrift.incident.HostConditions;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.report.Findings;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Identity;
import io.virtdrift.sample.Arrivals;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Promises;
import io.virtdrift.sample.Sample;
import io.virtdrift.sample.Sampler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host itself. */
final class HostTracker {
    private final HostConditions conditions = new HostConditions();
    private final Tracker<HostReading> tracker;
    private @Nullable Moment readAt;
    private List<HostMemory> memory = List.of();

    HostTracker(Tracker.Context context) {
        tracker = new Tracker<>(
                new Identity(Identity.HOST, "", ""),
                context,
                Sampler.ofHost(),
                Arrivals.atHost(),
                conditions.held(),
                new Provenance(null, false));
    }

    HostReport observe(Readings readings, String name) {
        HostReading reading = readings.host();
        tracker.observe(readings.at(), new Identity(Identity.HOST, name, name), reading, readings.ingress());
        if (reading == null) {
            memory = List.of();
        } else if (!reading.at().equals(readAt)) {
            readAt = reading.at();
            memory = readings.libvirtUp() ? Promises.against(reading.memory(), readings.vms()) : reading.memory();
        }
        Findings findings = tracker.machine().findings();
        return new HostReport(
                reading == null ? 0 : reading.cpus(),
                latest(Feature.CPU_USAGE_RATIO),
                latest(Feature.MEMORY_USED_RATIO),
                memory,
                findings,
                tracker.burst(),
                conditions.decide(findings, tracker.burst(), readings.pools(), readings.at()));
    }

    Tracker<HostReading> tracker() {
        return tracker;
    }

    private double latest(Feature feature) {
        Sample sample = tracker.latest();
        return sample == null ? Double.NaN : sample.values()[feature.index()];
    }
}
