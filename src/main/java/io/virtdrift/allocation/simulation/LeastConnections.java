package io.virtdrift.allocation.simulation;

import java.util.PriorityQueue;

/** Takes the VM with the least (open jobs + 1) / vCPUs. Each balancer knows only the jobs that it placed itself. */
final class LeastConnections implements Dispatcher {
    /** Every VM's count of vCPUs divides this, which keeps the keys whole. */
    private static final int KEY_UNIT = 8;

    private record OpenJob(double endsAt, int node) implements Comparable<OpenJob> {
        @Override
        public int compareTo(OpenJob other) {
            return Double.compare(endsAt, other.endsAt);
        }
    }

    private record Balancer(MinTree loads, PriorityQueue<OpenJob> open) {}

    private final Balancer[] balancers;
    private Balancer current;
    private int chosen;

    LeastConnections(int nodes, int balancerCount) {
        balancers = new Balancer[balancerCount];
        for (int balancer = 0; balancer < balancerCount; balancer++) {
            balancers[balancer] = new Balancer(new MinTree(nodes), new PriorityQueue<>());
            balancers[balancer].loads().setAll(LeastConnections::loadOfOneJob);
        }
        current = balancers[0];
    }

    @Override
    public void govern(LoadReport report) {
        // A balancer's own counts are always fresh, so it reads no report.
    }

    @Override
    public int choose(double now, long lots) {
        current = balancers[(int) (lots & Integer.MAX_VALUE) % balancers.length];
        while (!current.open().isEmpty() && current.open().element().endsAt() <= now) {
            int node = current.open().remove().node();
            current.loads().add(node, -loadOfOneJob(node));
        }
        chosen = current.loads().least();
        current.loads().add(chosen, loadOfOneJob(chosen));
        return chosen;
    }

    @Override
    public void endsAt(double time) {
        current.open().add(new OpenJob(time, chosen));
    }

    private static long loadOfOneJob(int node) {
        return KEY_UNIT / Scenario.vcpus(node);
    }
}
