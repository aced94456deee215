package io.virtdrift.advice;

/**
 * The share of its usual work that a VM should be given: the part of the CPU time it wanted that it got. A load
 * balancer cannot see that neighbours have slowed a VM, but the hypervisor can.
 *
 * <p>A low weight takes away the work that would show the VM to be well again. So the less it wants, the nearer to 1 its
 * weight is drawn, without a step at which the balancer could set it swinging.
 */
public final class VmWeight {
    /** An idle VM waits up to this share of its vCPUs' time just to wake up. */
    private static final double WAKING_DELAY_RATIO = 0.01;

    /** The delay is set against at least this share of the vCPUs. */
    private static final double LEAST_DEMAND_RATIO = 0.08;

    private static final double SMOOTHING_SECONDS = 20;

    /** The smoothing alone would never quite arrive. */
    private static final double NEARLY_FULL = 0.97;

    private double ratio = 1;

    /** Takes the shares of one interval that its vCPUs ran and waited. One that is unknown counts as no delay. */
    public void observe(double runRatio, double delayRatio, double seconds) {
        double lost = delayRatio / Math.max(LEAST_DEMAND_RATIO, runRatio + delayRatio);
        double wanted = delayRatio > WAKING_DELAY_RATIO && lost > 0
                ? 1 - lost * Math.min(1, delayRatio / WAKING_DELAY_RATIO - 1)
                : 1;
        ratio += (wanted - ratio) * (1 - StrictMath.exp(-seconds / SMOOTHING_SECONDS));
        if (wanted == 1 && ratio > NEARLY_FULL) {
            ratio = 1;
        }
    }

    /** From 0 to 1. */
    public double ratio() {
        return ratio;
    }
}
