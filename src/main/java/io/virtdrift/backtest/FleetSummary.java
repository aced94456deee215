package io.virtdrift.backtest;

import io.virtdrift.report.Severity;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What {@code replay --all} found. A notification is a page or a warning; a notice reaches no one.
 *
 * @param days from the first sample of any VM to the last
 * @param byDay notifications, with the quiet days
 * @param ignored how many VMs a rule leaves out
 * @param vms those with the most notifications first
 */
public record FleetSummary(
        String since,
        String until,
        float days,
        long notifications,
        float notificationsPerDay,
        long pages,
        long warnings,
        long notices,
        long episodes,
        List<Alert> alerts,
        Map<String, Integer> byDay,
        List<Vm> vms,
        List<Failure> failed,
        int ignored) {
    /** How often one alert was raised with one severity, and by how many VMs. */
    public record Alert(String alert, Severity severity, int count, int vms) {}

    /** {@code alerts} counts its notifications by the alert's name. */
    public record Vm(
            String name,
            String displayName,
            UUID uuid,
            String project,
            float days,
            int episodes,
            int notifications,
            int pages,
            int notices,
            Map<String, Integer> alerts) {}

    /** A VM that could not be replayed. */
    public record Failure(String name, UUID uuid, String problem) {}
}
