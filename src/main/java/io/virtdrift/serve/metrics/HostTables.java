package io.virtdrift.serve.metrics;

import static io.virtdrift.serve.metrics.Family.counter;
import static io.virtdrift.serve.metrics.Family.flag;
import static io.virtdrift.serve.metrics.Family.gauge;
import static io.virtdrift.serve.metrics.Family.info;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.Cause;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Report;
import java.util.List;

/** Our own families for the host and the daemon itself. */
final class HostTables {
    private HostTables() {}

    static List<Table<?>> all() {
        return List.of(
                host(),
                Table.single(report -> report.host().findings(), SharedFamilies.model("virtdrift_host_")),
                Table.single(
                        report -> assessment(report).ready() ? assessment(report) : Assessment.NONE,
                        SharedFamilies.score("virtdrift_host_")),
                cause(),
                Table.single(report -> report.host().burst(), SharedFamilies.bursts("virtdrift_host_")),
                build(),
                loop(),
                agent());
    }

    private static Assessment assessment(Report report) {
        return report.host().findings().assessment();
    }

    private static Table<HostReport> host() {
        return Table.single(
                Report::host,
                List.of(
                        gauge(
                                "virtdrift_host_cpus",
                                "The host's logical CPUs.",
                                host -> host.cpus() > 0 ? host.cpus() : Double.NaN),
                        gauge(
                                "virtdrift_host_cpu_usage_ratio",
                                "The busy share of the host's CPUs.",
                                HostReport::cpuUsageRatio),
                        gauge(
                                "virtdrift_host_memory_used_ratio",
                                "The share of the host's ordinary memory that is not available.",
                                HostReport::memoryUsedRatio),
                        flag(
                                "virtdrift_host_anomalous",
                                "Whether the host is anomalous.",
                                host -> host.findings().assessment().anomalous())));
    }

    private static Table<Cause> cause() {
        return new Table<>(
                List.of("metric"),
                (report, sink) -> {
                    if (assessment(report).anomalous()) {
                        assessment(report).causes().stream()
                                .limit(1)
                                .forEach(cause -> sink.add(cause, List.of(cause.metric())));
                    }
                },
                List.of(info("virtdrift_host_anomaly_cause_info", "The host's leading metric; only while anomalous.")));
    }

    private static Table<Report> build() {
        return new Table<>(
                List.of("version", "hostname"),
                (report, sink) -> sink.add(
                        report, List.of(report.agent().version(), report.agent().hostName())),
                List.of(info("virtdrift_build_info", "The daemon's version and its host's name.")));
    }

    private static Table<Report> loop() {
        return Table.single(
                report -> report,
                List.of(
                        flag("virtdrift_libvirt_up", "Whether the connection to libvirt is open.", Report::libvirtUp),
                        gauge(
                                "virtdrift_last_tick_timestamp_seconds",
                                "When the sampling loop last ran.",
                                report -> report.at().epochSeconds())));
    }

    private static Table<AgentStatus> agent() {
        return Table.single(
                Report::agent,
                List.of(
                        flag("virtdrift_simulated", "Whether the VMs are the demo's.", AgentStatus::simulated),
                        gauge(
                                "virtdrift_start_timestamp_seconds",
                                "When the daemon started.",
                                agent -> agent.startedAt().epochSeconds()),
                        counter(
                                "virtdrift_tick_seconds_total",
                                "Time spent in the sampling loop.",
                                AgentStatus::tickSeconds),
                        gauge(
                                "virtdrift_sample_interval_seconds",
                                "The setting sample.interval.",
                                AgentStatus::sampleIntervalSeconds),
                        gauge("virtdrift_warm_up_seconds", "The setting detector.warm-up.", AgentStatus::warmUpSeconds),
                        flag(
                                "virtdrift_settings_reload_failed",
                                "Whether the settings were refused at the last reload.",
                                AgentStatus::reloadFailed),
                        flag(
                                "virtdrift_model_saves_failing",
                                "Whether a save has failed and not succeeded since, or hangs.",
                                agent -> agent.state().savesFailing()),
                        counter(
                                "virtdrift_model_save_failures_total",
                                "Attempts to save a model that failed.",
                                agent -> agent.state().saveFailures()),
                        counter(
                                "virtdrift_models_damaged_total",
                                "Model files that were damaged and set aside.",
                                agent -> agent.state().damagedModels()),
                        gauge(
                                "virtdrift_state_files_unread",
                                "Files in the state folder that could not be read, and are being tried again.",
                                agent -> agent.state().unreadFiles())));
    }
}
