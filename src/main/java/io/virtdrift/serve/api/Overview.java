package io.virtdrift.serve.api;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code /api/v1/vms}: the daemon, the host, and every VM in brief, the worst first. */
public record Overview(
        long time,
        float ageSeconds,
        boolean simulated,
        boolean libvirtUp,
        boolean listIsCurrent,
        String hostname,
        String version,
        double sampleIntervalSeconds,
        List<String> problems,
        HostBrief host,
        List<VmBrief> vms) {
    /** Equals keep their order, so that rows do not jump about while nothing is wrong. */
    private static final Comparator<VmReport> WORST_FIRST = Comparator.comparing(
                    (VmReport vm) -> vm.conditions().get(0), Condition.WORST_FIRST)
            .thenComparing(Comparator.comparingDouble(Overview::excess).reversed());

    public static Overview of(Report report, Moment now) {
        AgentStatus agent = report.agent();
        return new Overview(
                report.at().epochMillis() / 1000,
                Health.ageSeconds(report, now),
                agent.simulated(),
                report.libvirtUp(),
                report.listIsCurrent(),
                agent.hostName(),
                agent.version(),
                agent.sampleIntervalSeconds(),
                problems(report, now),
                HostBrief.of(report),
                report.vms().stream().sorted(WORST_FIRST).map(VmBrief::of).toList());
    }

    /** The score as a multiple of its threshold while anomalous, and else 0. */
    private static double excess(VmReport vm) {
        double excess =
                vm.findings().assessment().score() / vm.findings().assessment().threshold();
        return vm.anomalous() && excess > 0 ? excess : 0;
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
        if (report.agent().state().savesFailing()) {
            problems.add(
                    "Models cannot be saved, so a restart would lose recent learning. Run `virtdrift doctor` for the cause.");
        }
        if (report.agent().state().unreadFiles() > 0) {
            problems.add(
                    "Some saved models or episodes cannot be read, so fresh models stand in. The daemon's log has the cause.");
        }
        if (report.agent().reloadFailed()) {
            problems.add(
                    "The settings were refused at the last reload, so the rules from before still apply. Run `virtdrift check-config` for the cause.");
        }
        return problems;
    }
}
