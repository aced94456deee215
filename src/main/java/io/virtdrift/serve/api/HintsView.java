package io.virtdrift.serve.api;

import com.google.gson.JsonObject;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Hints;
import io.virtdrift.report.Report;
import io.virtdrift.support.Json;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/hints}: advice for schedulers and load balancers. */
public record HintsView(
        long time,
        float ageSeconds,
        boolean simulated,
        boolean libvirtUp,
        boolean stale,
        int k,
        int kBurst,
        int kCalm,
        JsonObject arrivals,
        Fleet fleet,
        Host host,
        List<Vm> vms) {
    record From(String source) {}

    record Fleet(String source, int nodes, int available, float loadRatio, float slowedRatio) {}

    record Host(String name, float weightRatio, boolean available, Hints.@Nullable Obstacle obstacle) {}

    record Vm(String name, UUID uuid, float weightRatio) {}

    public static HintsView of(Report report, Moment now) {
        Hints hints = report.hints();
        Hints.Fleet fleet = hints.fleet();
        // Weights from a loop that has stopped would keep steering traffic, so they turn neutral.
        boolean stale = Health.stalled(report, now);
        return new HintsView(
                report.at().epochMillis() / 1000,
                Health.ageSeconds(report, now),
                report.agent().simulated(),
                report.libvirtUp(),
                stale,
                hints.candidates(),
                hints.burstCandidates(),
                hints.calmCandidates(),
                Json.merged(new From(hints.arrivalsFromFleet() ? "fleet" : "host"), BurstView.of(hints.arrivals())),
                new Fleet(
                        fleet.fromPrometheus() ? "prometheus" : "settings",
                        fleet.nodes(),
                        fleet.available(),
                        (float) fleet.loadRatio(),
                        (float) fleet.slowedRatio()),
                new Host(
                        report.agent().hostName(),
                        stale ? 1 : (float) hints.hostWeightRatio(),
                        hints.hostAvailable(),
                        hints.obstacle()),
                report.vms().stream()
                        .filter(vm -> vm.reading().info().active())
                        .map(vm -> new Vm(vm.name(), vm.uuid(), stale ? 1 : (float) vm.weightRatio()))
                        .toList());
    }
}
