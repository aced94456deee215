package io.virtdrift.serve.metrics;

import java.util.ArrayList;
import java.util.List;

/** Every metric that the daemon exports. */
final class AllTables {
    private AllTables() {}

    static List<Table<?>> tables(boolean libvirtMetrics) {
        List<Table<?>> tables = new ArrayList<>();
        if (libvirtMetrics) {
            tables.addAll(DomainTables.all());
            tables.addAll(DeviceTables.all());
        }
        tables.addAll(ReadingTables.all());
        tables.addAll(VmTables.all());
        tables.addAll(ConditionTables.all());
        tables.addAll(HostTables.all());
        tables.addAll(HintTables.all());
        return tables;
    }
}
