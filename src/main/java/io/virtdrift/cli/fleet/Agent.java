package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.FleetHost;

/**
 * One host's daemon, as Prometheus knows it.
 *
 * @param instance its scrape target
 * @param hostName the host's own, which Nova knows it by
 * @param promisedBytes to its VMs, in all; NaN if unknown
 */
public record Agent(String instance, String hostName, double promisedBytes, FleetHost host) {
    static final String DRAINED = "is drained";

    public boolean drained() {
        return host.obstacle().equals(DRAINED);
    }

    /** Another exporter on the same host differs from its agent only in the port. */
    static String machineOf(String instance) {
        return instance.replaceFirst(":[0-9]{1,5}$", "");
    }
}
