package io.virtdrift.serve.haproxy;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.serve.api.Health;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The weights of this host's VMs. */
public final class OwnWeights implements Weights {
    private final Supplier<Report> reports;
    private final Supplier<Moment> clock;
    private final Map<String, List<Double>> byName = new HashMap<>();
    private @Nullable Moment indexedAt;

    public OwnWeights(Supplier<Report> reports, Supplier<Moment> clock) {
        this.reports = reports;
        this.clock = clock;
    }

    @Override
    public @Nullable List<Double> of(String name) {
        Report report = reports.get();
        if (Health.stalled(report, clock.get()) || !report.libvirtUp()) {
            return null;
        }
        if (!report.at().equals(indexedAt)) {
            indexedAt = report.at();
            byName.clear();
            report.vms().stream().filter(vm -> vm.reading().info().active()).forEach(this::index);
        }
        return byName.getOrDefault(name, List.of());
    }

    private void index(VmReport vm) {
        VmDefinition.Nova nova = vm.reading().definition().nova();
        for (String name : Weights.names(vm.name(), vm.uuid().toString(), nova.instanceName(), nova.projectName())) {
            byName.computeIfAbsent(name, first -> new ArrayList<>()).add(vm.weightRatio());
        }
    }
}
