package io.virtdrift.sample;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.CpuReading.Vcpu;
import io.virtdrift.reading.VmReading;

/**
 * What a VM's vCPUs did between two readings. Any figure may be NaN.
 *
 * @param delayNanos waiting to run, for whatever reason
 * @param throttledNanos the part of the delay that its own quota caused
 * @param vcpuSeconds vCPUs times wall time
 */
public record CpuUse(double runNanos, double delayNanos, double throttledNanos, double vcpuSeconds) {
    static final CpuUse UNKNOWN = new CpuUse(Double.NaN, Double.NaN, Double.NaN, Double.NaN);

    static CpuUse between(VmReading earlier, VmReading later) {
        CpuReading before = earlier.cpu();
        CpuReading after = later.cpu();
        if (before == null || after == null || after.at().secondsSince(before.at()) <= 0) {
            return UNKNOWN;
        }
        double seconds = after.at().secondsSince(before.at());
        Increase.Devices<Vcpu> vcpus = Increase.across(before.vcpus(), after.vcpus(), Vcpu::index);
        double run = vcpus.total(Vcpu::runNanos);
        if (Double.isNaN(run)) {
            // QEMU can run all vCPUs on one thread, and then only the process's total says anything.
            return new CpuUse(
                    Increase.of(before.cpuNanos(), after.cpuNanos()),
                    Double.NaN,
                    Double.NaN,
                    seconds * later.info().vcpus());
        }
        double delay = vcpus.total(Vcpu::delayNanos);
        double throttled = Math.min(delay, Increase.of(before.throttledNanos(), after.throttledNanos()));
        return new CpuUse(run, delay, throttled, seconds * vcpus.after().size());
    }

    public CpuShare share() {
        double stolen = Double.isNaN(throttledNanos) ? delayNanos : delayNanos - throttledNanos;
        return new CpuShare(ratio(runNanos), ratio(stolen), ratio(throttledNanos));
    }

    public double delayRatio() {
        return ratio(delayNanos);
    }

    /** The kernel books a wait only when it ends, so one interval can be charged more than its length. */
    private double ratio(double nanos) {
        return vcpuSeconds > 0 ? Math.min(1, nanos / 1e9 / vcpuSeconds) : Double.NaN;
    }
}
