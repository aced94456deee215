package io.virtdrift.reading;

import java.util.List;

/**
 * What Prometheus last said of the fleet. Any figure may be NaN.
 *
 * @param loadRatio the busy share of the fleet's CPU
 * @param slowedRatio the share of its hosts whose VMs are losing CPU
 * @param starts of VMs in each minute of the last hours, and last of all now; empty if unknown
 */
public record FleetReading(
        Moment at, double nodes, double available, double loadRatio, double slowedRatio, List<Double> starts) {}
