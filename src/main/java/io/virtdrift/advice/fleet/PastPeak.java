package io.virtdrift.advice.fleet;

/** A host's busiest half hour, less the part of it that went with VMs which have since left. */
public final class PastPeak {
    public static final int STEP_MINUTES = 30;

    private final double promisedNowBytes;
    private double ratio;

    /** The memory that is promised to VMs tells how many there are. It may be NaN. */
    public PastPeak(double promisedNowBytes) {
        this.promisedNowBytes = promisedNowBytes;
    }

    public void observe(double busyRatio, double promisedBytes) {
        double remaining = promisedBytes > promisedNowBytes ? busyRatio * promisedNowBytes / promisedBytes : busyRatio;
        ratio = remaining > ratio ? remaining : ratio;
    }

    /** The busy share of its CPUs. */
    public double ratio() {
        return ratio;
    }
}
