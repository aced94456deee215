package io.virtdrift.serve.api;

import io.virtdrift.model.Assessment;
import io.virtdrift.model.CollectorStatus;
import io.virtdrift.model.HostReport;
import io.virtdrift.model.Moment;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.Report;
import io.virtdrift.model.Unit;
import io.virtdrift.model.VmDefinition;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code /api/v1/vms}: the daemon, the host, and every VM in brief, the worst first. */
public final class Overview {
    private record Ranked(VmReport vm, Standing standing) {}

    private Overview() {}

    public static void write(Json json, Report report, Moment now) throws IOException {
        writeFreshness(json, report, now);
        json.text("hostname", report.agent().hostName());
        json.text("version", report.agent().version());
        json.number("sample_interval_seconds", report.agent().sampleIntervalSeconds());
        json.texts("problems", problems(report, now));
        json.object("host", host -> writeHost(host, report));
        DisplayNames names = new DisplayNames(report);
        List<Ranked> ranking = report.vms().stream()
                .map(vm -> new Ranked(vm, Standing.of(vm, report.at(), names)))
                .sorted(Comparator.comparing(Ranked::standing, Standing.WORST_FIRST))
                .toList();
        json.objects("vms", ranking, (entry, ranked) -> writeVm(entry, ranked.vm(), ranked.standing()));
    }

    static void writeFreshness(Json json, Report report, Moment now) throws IOException {
        json.count("time", report.at().epochMillis() / 1000);
        json.number("age_seconds", Math.max(0, now.secondsSince(report.at())));
        json.flag("simulated", report.agent().simulated());
        json.flag("libvirt_up", report.libvirtUp());
    }

    /** Reasons not to trust the rest. */
    private static List<String> problems(Report report, Moment now) {
        List<String> problems = new ArrayList<>();
        if (Health.stalled(report, now)) {
            problems.add("The sampling loop last ran " + Unit.SECONDS.format(now.secondsSince(report.at()))
                    + " ago, so all figures are old. Restart virtdrift.");
        }
        if (!report.libvirtUp()) {
            problems.add("libvirt is down. Run `virtdrift doctor` for the cause.");
        }
        report.collectors().stream()
                .map(CollectorStatus::problem)
                .filter(problem -> !problem.isEmpty())
                .forEach(problems::add);
        if (report.agent().savesFailing()) {
            problems.add(
                    "Models cannot be saved, so a restart would lose recent learning. Run `virtdrift doctor` for the cause.");
        }
        return problems;
    }

    static void writeHost(Json json, Report report) throws IOException {
        HostReport host = report.host();
        json.text("name", report.agent().hostName());
        writeStanding(json, Standing.of(host, report.at()));
        writeScore(
                json, host.findings().assessment(), host.findings().assessment().ready());
        json.number("cpus", host.cpus() > 0 ? host.cpus() : Double.NaN);
        json.number("cpu_usage_ratio", host.cpuUsageRatio());
        json.number("memory_used_ratio", host.memoryUsedRatio());
        json.flag("bursting", host.burst().bursting());
    }

    static void writeVm(Json json, VmReport vm, Standing standing) throws IOException {
        VmDefinition definition = vm.reading().definition();
        QemuReading qemu = vm.reading().qemu();
        json.text("name", vm.name());
        json.text("display_name", definition.displayName());
        json.text("uuid", vm.uuid().toString());
        json.text("project", definition.nova().projectName());
        json.text("state", vm.reading().info().stateName());
        json.text("reason", vm.reading().info().reasonName());
        json.text("watch", vm.watch().label());
        writeStanding(json, standing);
        writeScore(json, vm.findings().assessment(), vm.watch() == Watch.SCORED);
        json.number(
                "last_sample_time",
                qemu == null ? Double.NaN : Math.floor(qemu.at().epochSeconds()));
        json.number("cpu_usage_ratio", vm.cpu().usageRatio());
        json.number("cpu_steal_ratio", vm.cpu().stealRatio());
        json.flag("bursting", vm.burst().bursting());
        json.number("weight_ratio", vm.weightRatio());
    }

    private static void writeStanding(Json json, Standing standing) throws IOException {
        json.text("severity", standing.first().condition().severity().label());
        json.objects("conditions", standing.notes(), (entry, note) -> {
            entry.text("kind", note.condition().label());
            entry.text("severity", note.condition().severity().label());
            entry.text("title", note.condition().words());
            entry.text("text", note.text());
            entry.number("since", Math.floor(note.sinceEpochSeconds()));
        });
    }

    private static void writeScore(Json json, Assessment assessment, boolean scored) throws IOException {
        json.flag("anomalous", scored && assessment.anomalous());
        json.number("score", scored ? assessment.score() : Double.NaN);
        json.number("threshold", scored ? assessment.threshold() : Double.NaN);
    }
}
