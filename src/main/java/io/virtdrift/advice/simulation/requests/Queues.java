package io.virtdrift.advice.simulation.requests;

/** The VMs' queues. Each serves first come, first served on all of its vCPUs. Work is on each VM's own clock. */
final class Queues {
    private static final int SLOTS = 8;

    private final Speeds speeds;

    /** When each vCPU falls free, in rising order, with {@link #SLOTS} places for each VM. */
    private final double[] freeAt;

    /** The work given to each VM and not yet reported as done. */
    private final double[] unreported;

    /** The interval in which each VM's latest job starts, from which the search for its end sets out. */
    private final int[] startIntervals;

    Queues(int nodes, Speeds speeds) {
        this.speeds = speeds;
        freeAt = new double[nodes * SLOTS];
        unreported = new double[nodes];
        startIntervals = new int[nodes];
    }

    /** Queues a job that arrives this share of the way through an interval, and returns the time at which it ends. */
    double serve(int node, int interval, double progress, double size) {
        double clock = speeds.workClock(node, interval);
        double arrival = clock + progress * (speeds.workClock(node, interval + 1) - clock);
        int slot = node * SLOTS;
        int last = slot + Scenario.vcpus(node) - 1;
        double start = freeAt[slot] > arrival ? freeAt[slot] : arrival;
        double end = start + size;
        for (; slot < last && freeAt[slot + 1] < end; slot++) {
            freeAt[slot] = freeAt[slot + 1];
        }
        freeAt[slot] = end;
        unreported[node] += size;
        int startInterval = speeds.intervalOf(node, start, Math.max(interval, startIntervals[node]));
        startIntervals[node] = startInterval;
        return speeds.timeOf(node, end, speeds.intervalOf(node, end, startInterval));
    }

    /** The time that a VM's vCPUs ran in an interval. Call it once, at the interval's end. */
    double takeRunTime(int node, int interval) {
        double now = speeds.workClock(node, interval + 1);
        double left = 0;
        for (int slot = node * SLOTS + Scenario.vcpus(node) - 1; slot >= node * SLOTS && freeAt[slot] > now; slot--) {
            left += freeAt[slot] - now;
        }
        double done = Math.max(0, unreported[node] - left);
        unreported[node] = left;
        return done;
    }
}
