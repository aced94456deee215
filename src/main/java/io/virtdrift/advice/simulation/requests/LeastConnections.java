package io.virtdrift.advice.simulation.requests;

/** Takes the VM with the least (open jobs + 1) / vCPUs. Each balancer knows only the jobs that it placed itself. */
final class LeastConnections implements Dispatcher {
    /** Every VM's count of vCPUs divides this, which keeps the keys whole. */
    private static final int KEY_UNIT = 8;

    private record Balancer(MinTree loads, Departures open) {
        void release(int node) {
            loads.add(node, -loadOfOneJob(node));
        }
    }

    private final Balancer[] balancers;
    private Balancer current;
    private int chosen;

    LeastConnections(int nodes, int balancerCount) {
        balancers = new Balancer[balancerCount];
        for (int balancer = 0; balancer < balancerCount; balancer++) {
            balancers[balancer] = new Balancer(new MinTree(nodes), new Departures(1 + 2 * nodes / balancerCount));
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
        current.open().takeUntil(now, current::release);
        chosen = current.loads().least();
        current.loads().add(chosen, loadOfOneJob(chosen));
        return chosen;
    }

    @Override
    public void endsAt(double time) {
        current.open().add(time, chosen);
    }

    private static long loadOfOneJob(int node) {
        return KEY_UNIT / Scenario.vcpus(node);
    }
}
