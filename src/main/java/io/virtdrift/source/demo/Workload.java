package io.virtdrift.source.demo;

/** A VM's ordinary life: a daily wave, with noise on the scales of a second, a minute and an hour. */
final class Workload {
    private static final double DAY_SECONDS = 86_400;
    private static final double BUSIEST_SECOND_OF_DAY = 14 * 3600;

    private final Role role;
    private final double size;
    private final Noise hourly;
    private final Noise demand;
    private final Noise cpu;
    private final Noise disk;
    private final Noise latency;
    private final Noise memory;
    private final Noise packets;

    Workload(Role role, Noise noise) {
        this.role = role;
        size = 1 + 0.15 * noise.at(0);
        hourly = noise.fork(1);
        demand = noise.fork(2);
        cpu = noise.fork(3);
        disk = noise.fork(4);
        latency = noise.fork(5);
        memory = noise.fork(6);
        packets = noise.fork(7);
    }

    /** The noise runs on {@code seconds} since launch, so a seed gives the same run; the wave follows the clock. */
    Load at(double seconds, double epochSeconds) {
        double wave = Math.cos(2 * Math.PI * (epochSeconds % DAY_SECONDS - BUSIEST_SECOND_OF_DAY) / DAY_SECONDS);
        double busy = size
                * (1 + role.dailySwingRatio * wave)
                * (1 + 0.06 * hourly.wander(seconds, 2400) + 0.10 * demand.wander(seconds, 50));
        double diskNoise = disk.wander(seconds, 20);
        double cpuNoise = cpu.wander(seconds, 20);
        Load load = new Load();
        load.cpuRatio = role.cpuRatio * busy * (1 + 0.12 * cpuNoise);
        load.stealRatio = load.cpuRatio * 0.012 * (1 + 0.6 * cpuNoise);
        load.memoryRatio = role.memoryRatio * (1 + (size - 1) / 3) + 0.008 * wave + 0.004 * memory.wander(seconds, 300);
        load.majorFaults = 0.2 * (1 + diskNoise);
        load.readBytes = role.readBytesPerSecond * busy * (1 + 0.35 * diskNoise);
        load.writeBytes = role.writeBytesPerSecond * busy * (1 + 0.2 * cpuNoise - 0.1 * diskNoise);
        load.diskLatencySeconds = 0.0014 * (1 + 0.25 * latency.wander(seconds, 20));
        load.packets = role.packetsPerSecond * busy * (1 + 0.05 * packets.wander(seconds, 1));
        return load;
    }
}
