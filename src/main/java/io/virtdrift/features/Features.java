package io.virtdrift.features;

import io.virtdrift.model.CpuShare;
import io.virtdrift.model.Feature;
import io.virtdrift.model.HostMemory;
import io.virtdrift.model.HostReading;
import io.virtdrift.model.MemoryReading;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.VmReading;

/** Turns two readings into one sample for the detector, in the order of {@link Feature}. */
public final class Features {
    private Features() {}

    public static double[] between(VmReading earlier, VmReading later) {
        Sample sample = new Sample();
        CpuShare cpu = CpuUse.between(earlier, later).share();
        sample.set(Feature.CPU_USAGE_RATIO, cpu.usageRatio());
        sample.set(Feature.CPU_STEAL_RATIO, cpu.stealRatio());
        sample.addNetwork(earlier.network(), later.network());
        QemuReading before = earlier.qemu();
        QemuReading after = later.qemu();
        if (before != null && after != null) {
            double seconds = after.at().secondsSince(before.at());
            sample.setDisks(before.disks(), after.disks(), seconds);
            sample.addNetwork(before.network(), after.network());
            sample.set(Feature.MEMORY_USED_RATIO, after.memory().guest().usedRatio());
            sample.set(
                    Feature.MEMORY_MAJOR_FAULTS_PER_SECOND, faultsPerSecond(before.memory(), after.memory(), seconds));
        }
        return sample.values();
    }

    public static double[] between(HostReading before, HostReading after) {
        Sample sample = new Sample();
        double seconds = after.at().secondsSince(before.at());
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
        return sample.values();
    }

    /** The guest reports at its own pace: the same report twice is no news, and two reports may span more than a sample. */
    private static double faultsPerSecond(MemoryReading before, MemoryReading after, double seconds) {
        double reportSeconds = Increase.of(before.lastUpdateEpochSeconds(), after.lastUpdateEpochSeconds());
        if (reportSeconds == 0) {
            return Double.NaN;
        }
        return Increase.of(before.guest().majorFaults(), after.guest().majorFaults())
                / (reportSeconds > seconds ? reportSeconds : seconds);
    }
}
