package io.virtdrift.source.demo;

/** What a VM does for a living: its size, and its load at an average hour. */
enum Role {
    //        vCPUs, GiB, CPU, memory, read kB/s, write kB/s, packets/s, daily swing
    BALANCER(2, 4, 0.14, 0.28, 2, 90, 5200, 0.40),
    WEB(4, 8, 0.34, 0.46, 40, 260, 1300, 0.40),
    DATABASE(8, 32, 0.24, 0.71, 5200, 3400, 1900, 0.30),
    CACHE(2, 16, 0.11, 0.52, 1, 60, 2400, 0.35),
    WORKER(4, 8, 0.12, 0.37, 700, 900, 240, 0.20),
    QUIET(1, 2, 0.02, 0.22, 1, 14, 6, 0.05);

    final int vcpus;
    final int memoryGib;
    final double cpuRatio;
    final double memoryRatio;
    final double readBytesPerSecond;
    final double writeBytesPerSecond;
    final double packetsPerSecond;
    final double dailySwingRatio;

    Role(
            int vcpus,
            int memoryGib,
            double cpuRatio,
            double memoryRatio,
            double readKb,
            double writeKb,
            double packetsPerSecond,
            double dailySwingRatio) {
        this.vcpus = vcpus;
        this.memoryGib = memoryGib;
        this.cpuRatio = cpuRatio;
        this.memoryRatio = memoryRatio;
        this.readBytesPerSecond = readKb * 1e3;
        this.writeBytesPerSecond = writeKb * 1e3;
        this.packetsPerSecond = packetsPerSecond;
        this.dailySwingRatio = dailySwingRatio;
    }

    long memoryBytes() {
        return (long) memoryGib << 30;
    }
}
