package io.virtdrift.reading;

/**
 * What Prometheus last said of the fleet. Any figure may be NaN.
 *
 * @param loadRatio the busy share of the fleet's CPU
 * @param slowedRatio the share of its hosts whose VMs are losing CPU
 * @param arrivalsPerSecond the value of {@code fleet.arrivals-query}
 */
public record FleetReading(
        Moment at, double nodes, double available, double loadRatio, double slowedRatio, double arrivalsPerSecond) {}
