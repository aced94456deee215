package io.virtdrift.serve.api;

import io.virtdrift.model.Hints;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Report;
import java.io.IOException;

/** {@code /api/v1/hints}: advice for schedulers and load balancers. */
public final class HintsJson {
    private HintsJson() {}

    public static void write(Json json, Report report, Moment now) throws IOException {
        Hints hints = report.hints();
        // Weights from a loop that has stopped would keep steering traffic, so they turn neutral.
        boolean stalled = Health.stalled(report, now);
        Overview.writeFreshness(json, report, now);
        json.flag("stale", stalled);
        json.count("k", hints.candidates());
        json.count("k_burst", hints.burstCandidates());
        json.count("k_calm", hints.calmCandidates());
        json.object("arrivals", arrivals -> {
            arrivals.text("source", hints.arrivalsFromFleet() ? "fleet" : "host");
            Detail.writeBurst(arrivals, hints.arrivals());
        });
        json.object("fleet", fleet -> {
            fleet.text("source", hints.fleet().fromPrometheus() ? "prometheus" : "settings");
            fleet.count("nodes", hints.fleet().nodes());
            fleet.count("available", hints.fleet().available());
            fleet.number("load_ratio", hints.fleet().loadRatio());
            fleet.number("slowed_ratio", hints.fleet().slowedRatio());
        });
        json.object("host", host -> {
            host.text("name", report.agent().hostName());
            host.number("weight_ratio", stalled ? 1 : hints.hostWeightRatio());
            host.flag("available", hints.hostAvailable());
        });
        json.objects(
                "vms",
                report.vms().stream().filter(vm -> vm.reading().info().active()).toList(),
                (entry, vm) -> {
                    entry.text("name", vm.name());
                    entry.text("uuid", vm.uuid().toString());
                    entry.number("weight_ratio", stalled ? 1 : vm.weightRatio());
                });
    }
}
