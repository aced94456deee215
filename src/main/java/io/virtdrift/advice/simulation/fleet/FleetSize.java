package io.virtdrift.advice.simulation.fleet;

/** How many hosts a simulated fleet has, and the size of an average one. */
public record FleetSize(int hosts, int cpus, long memoryBytes) {
    /** What training assumes, at other numbers of hosts. */
    public static final FleetSize USUAL = new FleetSize(16, 32, 384L << 30);
}
