package io.virtdrift.detect;

import io.virtdrift.sample.Feature;

/**
 * What is known about a feature before any sample: how small a change is too small to matter.
 *
 * @param floor that change, in the feature's unit
 * @param logarithmic whether changes count by their ratio once above the floor, as those of load do
 * @param onlyRises whether less of it is never a fault
 */
record Scale(double floor, boolean logarithmic, boolean onlyRises) {
    /** A load must change by about a third to matter. */
    private static final double LOG_STEP = 0.3;

    static Scale of(Feature feature) {
        return switch (feature) {
            case CPU_USAGE_RATIO -> new Scale(0.05, false, false);
            case CPU_STEAL_RATIO -> new Scale(0.03, false, true);
            case MEMORY_USED_RATIO -> new Scale(0.05, false, true);
            case MEMORY_MAJOR_FAULTS_PER_SECOND -> new Scale(10, true, true);
            case DISK_READ_BYTES_PER_SECOND, DISK_WRITE_BYTES_PER_SECOND -> new Scale(50_000, true, false);
            case DISK_REQUESTS_PER_SECOND -> new Scale(10, true, false);
            case DISK_LATENCY_SECONDS -> new Scale(0.003, true, true);
            case NETWORK_RECEIVE_BYTES_PER_SECOND, NETWORK_TRANSMIT_BYTES_PER_SECOND -> new Scale(30_000, true, false);
            case NETWORK_PACKETS_PER_SECOND -> new Scale(50, true, false);
            case NETWORK_DROPS_PER_SECOND -> new Scale(5, true, true);
        };
    }

    /** In units in which 1 is too small to matter. */
    double toModel(double value) {
        double floors = Math.max(value, 0) / floor;
        return logarithmic ? Math.log1p(floors) / LOG_STEP : floors;
    }

    double toReal(double value) {
        return floor * (logarithmic ? Math.expm1(value * LOG_STEP) : value);
    }
}
