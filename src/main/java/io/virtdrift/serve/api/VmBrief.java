package io.virtdrift.serve.api;

import io.virtdrift.detect.Assessment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Severity;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import java.util.List;
import java.util.UUID;

/** One VM in the overview. */
public record VmBrief(
        String name,
        String displayName,
        UUID uuid,
        String project,
        String state,
        String reason,
        Watch watch,
        Severity severity,
        List<ConditionView> conditions,
        boolean anomalous,
        String harm,
        float score,
        float threshold,
        double lastSampleTime,
        float cpuUsageRatio,
        float cpuStealRatio,
        boolean bursting,
        float weightRatio) {
    static VmBrief of(VmReport vm) {
        VmDefinition definition = vm.reading().definition();
        VmInfo info = vm.reading().info();
        QemuReading qemu = vm.reading().qemu();
        Assessment now = vm.watch() == Watch.SCORED ? vm.findings().assessment() : Assessment.NONE;
        return new VmBrief(
                vm.name(),
                definition.displayName(),
                vm.uuid(),
                definition.nova().projectName(),
                info.stateName(),
                info.reasonName(),
                vm.watch(),
                vm.conditions().get(0).severity(),
                ConditionView.of(vm.conditions()),
                now.anomalous(),
                now.harm().label(),
                (float) now.score(),
                (float) now.threshold(),
                qemu == null ? Double.NaN : Math.floor(qemu.at().epochSeconds()),
                (float) vm.cpu().usageRatio(),
                (float) vm.cpu().stealRatio(),
                vm.burst().bursting(),
                (float) vm.weightRatio());
    }
}
