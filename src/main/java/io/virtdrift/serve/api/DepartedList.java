package io.virtdrift.serve.api;

import io.virtdrift.report.Report;
import java.util.List;
import java.util.UUID;

/** {@code /api/v1/departed}: the VMs that have left this host since the daemon started, the newest first. */
public record DepartedList(List<Vm> departed) {
    record Vm(String name, String displayName, UUID uuid, long time, boolean migrated) {}

    public static DepartedList of(Report report) {
        return new DepartedList(report.departed().stream()
                .map(one -> new Vm(
                        one.vm().name(),
                        one.vm().displayName(),
                        one.vm().uuid(),
                        one.epochMillis() / 1000,
                        one.migrated()))
                .toList());
    }
}
