package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.VmStarts;
import io.virtdrift.detect.burst.BurstState;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** All of a run of placing that no policy can change: the hosts, which VM starts when, and what Prometheus makes of that. */
public final class StartSchedule {
    /** The hosts' sizes in turn, relative to the average one. */
    private static final double[] HOST_SIZES = {1, 0.75, 1.25, 1};

    /** No choice of host helps a fleet that is full as a whole, so above this load its operator admits no VM. */
    private static final double MOST_LOAD_RATIO = 0.75;

    private final FleetSize fleet;
    private final long seed;
    private final List<Start> residents = new ArrayList<>();
    private final List<List<Start>> starts = new ArrayList<>();
    private final List<BurstState> seen = new ArrayList<>();

    /** Its demand is shifted by whole days, so that the VM keeps its time of day. */
    record Start(Tenant tenant, int shiftSteps, int endMinute) {
        /** Adds its demand to each step from that minute to its end. */
        void addTo(float[] wantedCpus, int minute) {
            float[] demand = tenant.busyCpus();
            int first = minute / Tenant.STEP_MINUTES;
            int at = (first + shiftSteps) % demand.length;
            for (int step = first; step * Tenant.STEP_MINUTES < endMinute; step++) {
                wantedCpus[step] += demand[at];
                at = at + 1 == demand.length ? 0 : at + 1;
            }
        }
    }

    public StartSchedule(Catalog catalog, FleetSize fleet, Regime regime, long seed) {
        this.fleet = fleet;
        this.seed = seed;
        SplittableRandom random = new SplittableRandom(seed).split();
        double vms = regime.loadRatio() * fleet.hosts() * fleet.cpus() / catalog.meanCpus();
        double lifetimeMinutes = 60 * regime.lifetimeHours();
        for (int vm = 0; vm < vms; vm++) {
            residents.add(start(
                    catalog,
                    vm < regime.residentShare() * vms ? Regime.MINUTES : lifetimeMinutes * exponential(random),
                    random));
        }
        float[] wantedCpus = new float[Regime.MINUTES / Tenant.STEP_MINUTES];
        residents.forEach(start -> start.addTo(wantedCpus, 0));
        double meanPerMinute = vms * (1 - regime.residentShare()) / lifetimeMinutes;
        double[] shape = regime.shape().apply(random);
        VmStarts detector = new VmStarts();
        for (int minute = 0; minute < Regime.MINUTES; minute++) {
            List<Start> now = new ArrayList<>();
            for (double at = exponential(random); at < meanPerMinute * shape[minute]; at += exponential(random)) {
                Start start = start(catalog, minute + lifetimeMinutes * exponential(random), random);
                if (wantedCpus[minute / Tenant.STEP_MINUTES] < MOST_LOAD_RATIO * fleet.hosts() * fleet.cpus()) {
                    start.addTo(wantedCpus, minute);
                    now.add(start);
                }
            }
            starts.add(now);
            // The rate over two minutes, as it stood when the reports were made.
            int last = minute - PlacementRun.REPORT_AGE_MINUTES;
            detector.observe(
                    last < 1
                            ? Double.NaN
                            : (starts.get(last).size() + starts.get(last - 1).size()) / 2.0);
            seen.add(detector.state());
        }
    }

    int hosts() {
        return fleet.hosts();
    }

    double cpus(int host) {
        return Math.ceil(fleet.cpus() * HOST_SIZES[host % HOST_SIZES.length]);
    }

    double leastCpus() {
        return cpus(1);
    }

    long memoryBytes(int host) {
        return (long) (fleet.memoryBytes() * HOST_SIZES[host % HOST_SIZES.length]);
    }

    long seed() {
        return seed;
    }

    List<Start> residents() {
        return residents;
    }

    List<Start> startsIn(int minute) {
        return starts.get(minute);
    }

    BurstState seenIn(int minute) {
        return seen.get(minute);
    }

    private static Start start(Catalog catalog, double endMinute, SplittableRandom random) {
        Tenant tenant = catalog.tenants().get(random.nextInt(catalog.tenants().size()));
        int days = Math.max(1, tenant.busyCpus().length / Tenant.DAY_STEPS);
        return new Start(
                tenant, Tenant.DAY_STEPS * random.nextInt(days), (int) Math.min(Regime.MINUTES, endMinute + 1));
    }

    private static double exponential(SplittableRandom random) {
        return -StrictMath.log(1 - random.nextDouble());
    }
}
