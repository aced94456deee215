package io.virtdrift.sample;

import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Unknown;
import java.util.List;

/** What two readings of the host say, in the order of {@link Feature}. */
final class HostFeatures implements Sampler.Kind<HostReading> {
    @Override
    public boolean isObstructed(HostReading host) {
        return false;
    }

    @Override
    public boolean migratedIn(HostReading host) {
        return false;
    }

    @Override
    public Boot boot(HostReading host) {
        long memoryBytes = 0;
        for (HostMemory pages : host.memory()) {
            memoryBytes += pages.totalBytes();
        }
        return new Boot(
                Unknown.VALUE,
                host.bootEpochMillis(),
                host.busyMillis() * 1_000_000,
                host.cpus(),
                memoryBytes,
                Unknown.VALUE,
                Unknown.VALUE);
    }

    @Override
    public Moment readAt(HostReading host) {
        return host.at();
    }

    @Override
    public Sample between(HostReading before, HostReading after, Moment at, double seconds) {
        FeatureValues sample = new FeatureValues();
        double totalMillis = Increase.of(before.totalMillis(), after.totalMillis());
        sample.set(
                Feature.CPU_USAGE_RATIO,
                Math.min(1, Increase.of(before.busyMillis(), after.busyMillis()) / totalMillis));
        sample.set(
                Feature.CPU_STEAL_RATIO,
                Math.min(1, Increase.of(before.stealMillis(), after.stealMillis()) / totalMillis));
        sample.set(Feature.MEMORY_USED_RATIO, HostMemory.usedRatio(after.memory()));
        sample.set(
                Feature.MEMORY_MAJOR_FAULTS_PER_SECOND,
                Increase.of(before.majorFaults(), after.majorFaults()) / seconds);
        sample.setDisks(before.disks(), after.disks(), seconds);
        sample.addNetwork(before.uplinks(), after.uplinks());
        double ordinaryBytes = after.memory().stream()
                .filter(pages -> pages.pageBytes() == HostMemory.ORDINARY)
                .mapToLong(HostMemory::totalBytes)
                .sum();
        return new Sample(at, seconds, sample.values(), ordinaryBytes, CpuUse.UNKNOWN, List.of());
    }
}
