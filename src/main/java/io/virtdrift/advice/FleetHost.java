package io.virtdrift.advice;

/**
 * What one host's agent last said.
 *
 * @param busyRatio the busy share of its CPUs
 * @param index the index of dispersion of the arrivals that it watches; NaN until known
 */
public record FleetHost(
        String name,
        boolean available,
        double cpus,
        double busyRatio,
        double weightRatio,
        double index,
        boolean bursting) {
    double cost() {
        return Ranking.cost(cpus, busyRatio, weightRatio);
    }

    /** The CPUs that its VMs really get, to which its odds of being picked are proportional. */
    public double capacity() {
        return Ranking.capacity(cpus, weightRatio);
    }
}
