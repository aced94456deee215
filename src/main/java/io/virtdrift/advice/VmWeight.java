package io.virtdrift.advice;

/**
 * The share of its usual work that a VM should be given: the part of the CPU time it wanted that it got. A load
 * balancer cannot see that neighbours have slowed a VM, but the hypervisor can.
 */
public final class VmWeight {
    /** Below this share of its vCPUs a VM is idle: its delay is that of waking up, and says little of its speed. */
    private static final double LEAST_DEMAND_RATIO = 0.02;

    private double ratio = 1;

    /** Takes the increases over one interval. An idle interval, or one with an unknown figure, keeps the weight. */
    public void observe(long runNanos, long delayNanos, double vcpuSeconds) {
        double demandNanos = (double) runNanos + delayNanos;
        if (runNanos >= 0
                && delayNanos >= 0
                && demandNanos > LEAST_DEMAND_RATIO * vcpuSeconds * 1e9
                && vcpuSeconds > 0) {
            ratio = runNanos / demandNanos;
        }
    }

    /** From 0 to 1, and 1 until the VM has been seen at work. */
    public double ratio() {
        return ratio;
    }

    public VmWeight copy() {
        VmWeight copy = new VmWeight();
        copy.ratio = ratio;
        return copy;
    }
}
