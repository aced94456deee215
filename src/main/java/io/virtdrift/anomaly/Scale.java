package io.virtdrift.anomaly;

import io.virtdrift.model.Feature;

/** Puts a metric into units in which 1 is a change too small to matter. */
record Scale(double floor, boolean logarithmic, boolean onlyRises) {
    private static final double LOG_STEP = 0.3;

    static Scale of(String metric) {
        return Feature.named(metric)
                .map(feature -> switch (feature) {
                    case CPU_USAGE_RATIO -> new Scale(0.05, false, false);
                    case CPU_STEAL_RATIO -> new Scale(0.03, false, true);
                    case MEMORY_USED_RATIO -> new Scale(0.05, false, true);
                    case MEMORY_MAJOR_FAULTS_PER_SECOND -> new Scale(10, true, true);
                    case DISK_READ_BYTES_PER_SECOND, DISK_WRITE_BYTES_PER_SECOND -> new Scale(50_000, true, false);
                    case DISK_REQUESTS_PER_SECOND -> new Scale(10, true, false);
                    case DISK_LATENCY_SECONDS -> new Scale(0.003, true, true);
                    case NETWORK_RECEIVE_BYTES_PER_SECOND, NETWORK_TRANSMIT_BYTES_PER_SECOND ->
                        new Scale(30_000, true, false);
                    case NETWORK_PACKETS_PER_SECOND -> new Scale(50, true, false);
                    case NETWORK_DROPS_PER_SECOND -> new Scale(5, true, true);
                })
                .orElse(new Scale(0, false, false));
    }

    double toModel(double value) {
        if (!Float.isFinite((float) value)) {
            return Double.NaN;
        }
        if (floor == 0) {
            return value;
        }
        return logarithmic ? Math.log1p(Math.max(value, 0) / floor) / LOG_STEP : value / floor;
    }

    double toReal(double value) {
        if (floor == 0) {
            return value;
        }
        return floor * (logarithmic ? Math.expm1(value * LOG_STEP) : value);
    }

    double leastVariance(double mean) {
        return floor == 0 ? 0.09 * mean * mean + 1e-18 : 1;
    }
}
