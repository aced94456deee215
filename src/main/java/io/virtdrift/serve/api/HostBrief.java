package io.virtdrift.serve.api;

import io.virtdrift.detect.Assessment;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Report;
import io.virtdrift.report.Severity;
import java.util.List;

/** The host in the overview. */
public record HostBrief(
        String name,
        Severity severity,
        List<ConditionView> conditions,
        boolean anomalous,
        String harm,
        float score,
        float threshold,
        double cpus,
        float cpuUsageRatio,
        float memoryUsedRatio,
        boolean bursting) {
    static HostBrief of(Report report) {
        HostReport host = report.host();
        Assessment now = host.findings().assessment().ready() ? host.findings().assessment() : Assessment.NONE;
        return new HostBrief(
                report.agent().hostName(),
                host.conditions().get(0).severity(),
                ConditionView.of(host.conditions()),
                now.anomalous(),
                now.harm().label(),
                (float) now.score(),
                (float) now.threshold(),
                host.cpus() > 0 ? host.cpus() : Double.NaN,
                (float) host.cpuUsageRatio(),
                (float) host.memoryUsedRatio(),
                host.burst().bursting());
    }
}
