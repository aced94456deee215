package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import org.jspecify.annotations.Nullable;

/**
 * How a metric is measured, so that one step is about the least change that matters, whatever the metric.
 *
 * @param fall null if less of it is never a fault
 * @param map null if it is no part of the machine's state
 */
record Scale(
        Role role, Axis rise, @Nullable Axis fall, @Nullable Axis map) {
    enum Role {
        /** Work that the machine does. */
        LOAD,
        /** Load whose end means that the machine is gone. */
        SIGN_OF_LIFE,
        /** What it suffers. */
        SYMPTOM,
        MEMORY,
        /** It may be a load or a symptom, and its step comes from its own past. */
        UNKNOWN
    }

    /**
     * Linear in units of {@code step} if {@code floor} is 0. Otherwise changes count by their ratio once they are above the
     * floor, and {@code step} is the logarithm of a factor.
     */
    record Axis(double floor, double step) {
        static Axis linear(double step) {
            return new Axis(0, step);
        }

        static Axis ratios(double floor, double factor) {
            return new Axis(floor, Math.log(factor));
        }

        double toSteps(double value) {
            return (floor == 0 ? value : Math.log(1 + Math.max(0, value) / floor)) / step;
        }

        double toValue(double steps) {
            return floor == 0 ? steps * step : floor * Math.expm1(steps * step);
        }
    }

    /** Of a column that is no feature. Its values are first divided by a unit of its own. */
    static final Scale OTHER = new Scale(Role.UNKNOWN, Axis.linear(1), Axis.linear(1), Axis.linear(3));

    static Scale of(Feature feature) {
        return switch (feature) {
            case CPU_USAGE_RATIO -> new Scale(Role.LOAD, Axis.linear(0.1), Axis.ratios(0.01, 2), Axis.linear(0.12));
            case CPU_STEAL_RATIO -> symptom(Axis.linear(0.03));
            case MEMORY_USED_RATIO -> new Scale(Role.MEMORY, Axis.linear(0.1), null, null);
            case MEMORY_MAJOR_FAULTS_PER_SECOND -> symptom(Axis.ratios(20, 1.5));
            case DISK_READ_BYTES_PER_SECOND, DISK_WRITE_BYTES_PER_SECOND -> rate(Role.LOAD, 300_000, 500, 30_000);
            case DISK_REQUESTS_PER_SECOND -> rate(Role.LOAD, 30, 0.1, 10);
            case DISK_LATENCY_SECONDS -> symptom(Axis.ratios(0.0015, 1.5));
            // What it receives includes the broadcasts of its network, whose end says nothing of the machine.
            case NETWORK_RECEIVE_BYTES_PER_SECOND -> rate(Role.LOAD, 300_000, 3000, 30_000);
            case NETWORK_TRANSMIT_BYTES_PER_SECOND -> rate(Role.SIGN_OF_LIFE, 300_000, 5, 30_000);
            case NETWORK_PACKETS_PER_SECOND -> rate(Role.LOAD, 100, 10, 100);
            case NETWORK_DROPS_PER_SECOND -> symptom(Axis.ratios(3, 1.5));
        };
    }

    private static Scale symptom(Axis rise) {
        return new Scale(Role.SYMPTOM, rise, null, null);
    }

    /** A rise matters only once it is material, but the end of a trickle is the surest sign of a dead guest. */
    private static Scale rate(Role role, double riseFloor, double fallFloor, double mapFloor) {
        return new Scale(role, Axis.ratios(riseFloor, 1.5), Axis.ratios(fallFloor, 3), Axis.ratios(mapFloor, 5));
    }
}
