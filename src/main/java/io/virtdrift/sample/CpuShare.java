package io.virtdrift.sample;

/**
 * How a VM's vCPUs spent the last sample interval, each as a share of vCPUs times wall time. Any may be NaN.
 *
 * @param stealRatio waiting for a host CPU that something else held
 * @param throttledRatio held back by the VM's own quota
 */
public record CpuShare(double usageRatio, double stealRatio, double throttledRatio) {
    public static final CpuShare UNKNOWN = new CpuShare(Double.NaN, Double.NaN, Double.NaN);
}
