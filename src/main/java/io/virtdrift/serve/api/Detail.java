package io.virtdrift.serve.api;

import io.virtdrift.model.Assessment;
import io.virtdrift.model.BurstState;
import io.virtdrift.model.Cause;
import io.virtdrift.model.Episode;
import io.virtdrift.model.Feature;
import io.virtdrift.model.Findings;
import io.virtdrift.model.History;
import io.virtdrift.model.MapView;
import io.virtdrift.model.Report;
import io.virtdrift.model.Unit;
import io.virtdrift.model.Unknown;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code /api/v1/vms/NAME} and {@code /api/v1/host}: what the overview says, and all that lies behind it. */
public final class Detail {
    private Detail() {}

    public static void writeVm(Json json, Report report, VmReport vm) throws IOException {
        DisplayNames names = new DisplayNames(report);
        Overview.writeVm(json, vm, Standing.of(vm, report.at(), names));
        json.text("flavor", vm.reading().definition().nova().flavorName());
        json.number("vcpus", Unknown.scaled(vm.reading().info().vcpus(), 1));
        json.number("memory_bytes", Unknown.scaled(vm.reading().info().memoryBytes(), 1));
        json.number("cpu_throttled_ratio", vm.cpu().throttledRatio());
        json.number("suspect_ratio", vm.suspectRatio());
        json.objects("suspects", vm.suspects(), (entry, suspect) -> {
            entry.text("name", suspect.name());
            entry.text("display_name", names.of(suspect));
            entry.text("uuid", suspect.uuid().toString());
            entry.number("blame_ratio", suspect.blameRatio());
            entry.number("cpu_usage_ratio", suspect.usageRatio());
            entry.number("usual_cpu_usage_ratio", suspect.usualUsageRatio());
        });
        writeFindings(json, report, vm.findings(), vm.watch() == Watch.SCORED);
        json.object("burst", burst -> writeBurst(burst, vm.burst()));
    }

    public static void writeHost(Json json, Report report) throws IOException {
        Overview.writeHost(json, report);
        Findings findings = report.host().findings();
        writeFindings(json, report, findings, findings.assessment().ready());
        json.object("burst", burst -> writeBurst(burst, report.host().burst()));
    }

    static void writeBurst(Json json, BurstState burst) throws IOException {
        json.flag("bursting", burst.bursting());
        json.number("index", burst.index());
        json.number("unit_free_index", burst.unitFreeIndex());
        json.number("arrivals_per_second", burst.arrivalsPerSecond());
        json.number("calm_arrivals_per_second", burst.calmArrivalsPerSecond());
        json.count("bursts", burst.bursts());
        json.number("burst_seconds", Math.rint(burst.burstSeconds()));
    }

    /** Without {@code scored}, the latest assessment is too old or too early to be shown as the present. */
    private static void writeFindings(Json json, Report report, Findings findings, boolean scored) throws IOException {
        Assessment assessment = findings.assessment();
        json.count("time", report.at().epochMillis() / 1000);
        json.flag("simulated", report.agent().simulated());
        json.number("memory_full_seconds", scored ? assessment.secondsUntilMemoryFull() : Double.NaN);
        json.objects("causes", scored ? assessment.causes() : List.of(), Detail::writeCause);
        json.object("model", model -> {
            model.flag("ready", assessment.ready());
            model.number("warm_up_ratio", assessment.warmUpRatio());
            model.count("samples", assessment.samples());
            model.count("episodes", assessment.episodes());
            model.count("new_normals", assessment.newNormals());
        });
        json.objects("episodes", findings.episodes(), Detail::writeEpisode);
        json.object("history", history -> writeHistory(history, findings.history()));
        json.object("map", map -> {
            MapView view = findings.map();
            map.count("side", view.side());
            map.numbers("visits", view.side() * view.side(), view::visits);
        });
    }

    private static void writeCause(Json json, Cause cause) throws IOException {
        Optional<Feature> feature = Feature.named(cause.metric());
        Unit unit = feature.map(Feature::unit).orElse(Unit.NONE);
        json.text("metric", cause.metric());
        json.text("title", feature.map(Feature::words).orElse(cause.metric()));
        json.number("share_ratio", cause.share());
        json.number("observed", cause.observed());
        json.number("usual", cause.usual());
        json.text("observed_text", unit.format(cause.observed()));
        json.text("usual_text", unit.format(cause.usual()));
    }

    private static void writeEpisode(Json json, Episode episode) throws IOException {
        json.count("start", episode.startEpochMillis() / 1000);
        json.count("end", episode.endEpochMillis() / 1000);
        json.text("outcome", episode.outcome().label());
        json.number("peak_score", episode.peak().score());
        json.text("text", episode.peak().explanation());
        json.objects("causes", episode.peak().leading(), Detail::writeCause);
    }

    private static void writeHistory(Json json, History history) throws IOException {
        int samples = history.size();
        json.numbers("time", samples, sample -> (double) history.epochSeconds(sample));
        json.numbers("score", samples, history::score);
        json.numbers("threshold", samples, history::threshold);
        json.numbers("anomalous", samples, sample -> history.anomalous(sample) ? 1 : 0);
        json.numbers("bursting", samples, sample -> history.bursting(sample) ? 1 : 0);
        json.numbers("neuron", samples, sample -> history.neuron(sample) < 0 ? Double.NaN : history.neuron(sample));
    }
}
