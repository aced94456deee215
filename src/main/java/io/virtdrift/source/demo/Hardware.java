package io.virtdrift.source.demo;

import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.reading.Unknown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host itself, which bears the load of the named VMs. */
final class Hardware {
    private static final long MEMORY_BYTES = 256L << 30;
    private static final long OWN_MEMORY_BYTES = 9L << 30;
    private static final long TIB = 1L << 40;
    private static final int POOL_RUNNING = 2;

    private final Counters counters = new Counters();
    private final Cadence cadence;
    private double upSeconds;
    private @Nullable HostReading reading;

    Hardware(double intervalSeconds) {
        cadence = new Cadence(intervalSeconds, 0);
    }

    void step(Moment now, double seconds, double stepSeconds, List<SimulatedVm> vms) {
        upSeconds += stepSeconds;
        long usedBytes = OWN_MEMORY_BYTES;
        for (SimulatedVm vm : vms) {
            counters.add(vm.load(), vm.role().vcpus, stepSeconds);
            usedBytes += (long) (vm.role().memoryBytes() * (0.7 + 0.3 * vm.load().memoryRatio));
        }
        if (cadence.isDue(seconds)) {
            reading = new HostReading(
                    now,
                    Unknown.VALUE,
                    Part.HOST_CPUS,
                    (long) (counters.runSeconds() * 1e3),
                    0,
                    (long) (upSeconds * Part.HOST_CPUS * 1e3),
                    List.of(new HostMemory(HostMemory.ORDINARY, MEMORY_BYTES, MEMORY_BYTES - usedBytes, Unknown.VALUE)),
                    (long) (upSeconds / 10),
                    counters.disks(List.of("nvme0n1")),
                    counters.network(now, List.of("bond0")));
        }
    }

    @Nullable
    HostReading reading() {
        return reading;
    }

    NetworkReading ingress(Moment now) {
        return counters.ingress(now);
    }

    List<PoolReading> pools(Moment now, double seconds) {
        double filling = 0.01 * Math.sin(seconds / 20_000);
        return List.of(
                pool(now, "images", 2 * TIB, 0.41 + filling), pool(now, "volumes", 24 * TIB, 0.63 + filling / 4));
    }

    private static PoolReading pool(Moment now, String name, long capacityBytes, double usedRatio) {
        long used = (long) (capacityBytes * usedRatio);
        return new PoolReading(
                name, POOL_RUNNING, capacityBytes, used, capacityBytes - used, capacityBytes - used, false, true, now);
    }
}
