package io.virtdrift.sample;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmReading;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What two readings of a VM say, in the order of {@link Feature}. */
final class VmFeatures implements Sampler.Kind<VmReading> {
    @Override
    public boolean isObstructed(VmReading vm) {
        return Watch.obstacleOf(vm).isPresent();
    }

    @Override
    public boolean migratedIn(VmReading vm) {
        return vm.info().reasonName().equals("migrated");
    }

    @Override
    public Boot boot(VmReading vm) {
        CpuReading cpu = vm.cpu();
        MemoryReading.Guest guest = vm.qemu() == null
                ? MemoryReading.Guest.UNKNOWN
                : vm.qemu().memory().guest();
        return new Boot(
                vm.info().runId(),
                cpu == null ? Unknown.VALUE : cpu.startedEpochMillis(),
                cpu == null ? Unknown.VALUE : cpu.cpuNanos(),
                vm.info().vcpus(),
                vm.info().maximumMemoryBytes(),
                Unknown.is(guest.minorFaults()) ? guest.majorFaults() : guest.minorFaults(),
                vm.events().reboots());
    }

    @Override
    public @Nullable Moment readAt(VmReading vm) {
        return vm.qemu() == null ? null : vm.qemu().at();
    }

    @Override
    public Sample between(VmReading earlier, VmReading later, Moment at, double seconds) {
        QemuReading before = Objects.requireNonNull(earlier.qemu());
        QemuReading after = Objects.requireNonNull(later.qemu());
        CpuUse cpu = CpuUse.between(earlier, later);
        FeatureValues sample = new FeatureValues();
        sample.set(Feature.CPU_USAGE_RATIO, cpu.share().usageRatio());
        sample.set(Feature.CPU_STEAL_RATIO, cpu.share().stealRatio());
        sample.addNetwork(earlier.network(), later.network());
        sample.addNetwork(before.network(), after.network());
        sample.setDisks(before.disks(), after.disks(), seconds);
        MemoryReading.Guest guest = after.memory().guest();
        sample.set(Feature.MEMORY_USED_RATIO, guest.usedRatio());
        sample.set(Feature.MEMORY_MAJOR_FAULTS_PER_SECOND, faultsPerSecond(before.memory(), after.memory(), seconds));
        return new Sample(
                at,
                seconds,
                sample.values(),
                guest.ownBytes() > 0 ? guest.ownBytes() : Double.NaN,
                cpu,
                LimitUses.between(earlier, later));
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
