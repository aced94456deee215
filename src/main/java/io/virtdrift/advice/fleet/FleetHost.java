package io.virtdrift.advice.fleet;

/**
 * One host, as those who place VMs see it.
 *
 * @param obstacle why it should take no VM, such as "is drained"; empty if it can
 * @param busyCpus those in use now
 * @param weightRatio the part of the CPU time that its VMs want which they get
 * @param pastPeakRatio from {@link PastPeak}; 0 if unknown
 * @param room the memory that new VMs may have
 */
public record FleetHost(
        String name,
        String obstacle,
        double cpus,
        double busyCpus,
        double weightRatio,
        double pastPeakRatio,
        MemoryPages room) {
    /** A peak of the past may or may not come again. */
    private static final double PEAK_ODDS = 0.5;

    /** Of a new VM, nothing is known but its size. */
    private static final double NEW_VCPU_USE = 0.25;

    /** Keeps the demand on a host whose VMs got no CPU at all finite. */
    private static final double LEAST_WEIGHT = 0.1;

    /** The CPUs that were wanted, from those that were used under that weight. */
    public static double wanted(double usedCpus, double weightRatio) {
        return usedCpus / Math.max(LEAST_WEIGHT, weightRatio);
    }

    public boolean available() {
        return obstacle.isEmpty();
    }

    public boolean takes(VmSize size) {
        return available() && size.fits(cpus, room);
    }

    /** The share of its CPUs that is wanted now, which is over 1 if VMs wait. */
    public double loadRatio() {
        return wanted(busyCpus, weightRatio) / cpus;
    }

    /** The same for its coming peak. */
    public double peakRatio() {
        double now = loadRatio();
        return now + PEAK_ODDS * Math.max(0, pastPeakRatio - now);
    }

    public FleetHost withPastPeak(double ratio) {
        return new FleetHost(name, obstacle, cpus, busyCpus, weightRatio, ratio, room);
    }

    /** As it will be with one more VM. */
    public FleetHost with(VmSize size) {
        double more = NEW_VCPU_USE * size.vcpus();
        return new FleetHost(
                name,
                obstacle,
                cpus,
                busyCpus + more,
                weightRatio,
                pastPeakRatio + more / cpus,
                room.minus(size.memory()));
    }
}
