package io.virtdrift.cli.status;

import io.virtdrift.report.Severity;
import java.util.List;

/**
 * {@code status --fleet}: the worst hosts and VMs, the worst first.
 *
 * @param troubledVmCount those with a critical condition or a warning
 */
public record FleetStatus(
        int hostCount, int troubledHostCount, int vmCount, int troubledVmCount, List<Host> hosts, List<Vm> vms) {
    /**
     * A host that needs a look.
     *
     * @param severity the worst of its own and its VMs'
     * @param text what is wrong with the host or its agent; often empty
     */
    public record Host(String instance, Severity severity, int vms, int criticalVms, int warningVms, String text) {}

    /** A VM with its most urgent condition. */
    public record Vm(
            String instance,
            String name,
            String displayName,
            String uuid,
            String project,
            Severity severity,
            String kind,
            String title,
            String text) {}
}
