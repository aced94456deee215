package io.virtdrift.advice;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.FleetReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.report.Hints;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.VmReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what is known of this host and of the fleet into hints. Fleet figures that fail give way to the settings. */
public final class HintAdvisor {
    /** Longer than the slowest polling of Prometheus, which is once a minute. */
    private static final double STALE_SECONDS = 90;

    /** Stolen time is set against at least this demand, so that a few idle VMs' wake-up delays do not count. */
    private static final double LEAST_DEMAND_CPUS = 1;

    private final AllocationNetwork network;
    private final Hints.Fleet configured;
    private final VmStarts ownStarts = new VmStarts();
    private @Nullable Moment minuteBegan;
    private long startsBeforeMinute;
    private BurstState fleetStarts = BurstState.NONE;
    private @Nullable Moment lastPoll;

    /** {@code nodes} and {@code available} are the settings' Nt and N. */
    public HintAdvisor(AllocationNetwork network, int nodes, int available) {
        this.network = network;
        configured = new Hints.Fleet(false, nodes, available, Double.NaN, Double.NaN);
    }

    /** {@code vmStarts} counts those on this host so far. */
    public Hints advise(Readings readings, boolean drained, List<VmReport> vms, HostReport host, long vmStarts) {
        FleetReading fleet = readings.fleet();
        FleetReading fresh = fleet != null && readings.at().secondsSince(fleet.at()) <= STALE_SECONDS ? fleet : null;
        Hints.Fleet figures = fresh == null ? configured : figuresOf(fresh);
        countOwn(readings.at(), vmStarts);
        if (fresh != null && !fresh.at().equals(lastPoll)) {
            lastPoll = fresh.at();
            fleetStarts = VmStarts.of(fresh.starts());
        }
        boolean fromFleet = fresh != null && !fresh.starts().isEmpty();
        BurstState arrivals = fromFleet ? fleetStarts : ownStarts.state();
        Situation situation = new Situation(
                fromFleet ? arrivals.index() : Double.NaN,
                figures.nodes(),
                figures.available(),
                figures.loadRatio(),
                figures.slowedRatio(),
                fromFleet ? VmStarts.perMinute(arrivals) : Double.NaN);
        return new Hints(
                network.candidates(arrivals.bursting() ? situation : situation.withoutStarts(), true),
                network.candidates(arrivals.bursting() ? situation.withoutStarts() : situation, false),
                arrivals,
                fromFleet,
                figures,
                hostWeight(vms),
                HostObstacle.of(
                        drained,
                        readings.libvirtUp() && CollectorStatus.listIsCurrent(readings.collectors()),
                        host,
                        vms),
                vmStarts);
    }

    private Hints.Fleet figuresOf(FleetReading fleet) {
        if (!(fleet.nodes() >= 1 && fleet.available() >= 0)) {
            return configured;
        }
        int nodes = (int) fleet.nodes();
        return new Hints.Fleet(
                true, nodes, Math.min(nodes, (int) fleet.available()), fleet.loadRatio(), fleet.slowedRatio());
    }

    private void countOwn(Moment now, long vmStarts) {
        if (minuteBegan == null) {
            minuteBegan = now;
        }
        if (now.secondsSince(minuteBegan) >= VmStarts.BIN_SECONDS) {
            ownStarts.observe((double) (vmStarts - startsBeforeMinute));
            startsBeforeMinute = vmStarts;
            minuteBegan = now;
        }
    }

    /** The part of the CPU time that all VMs wanted which they got. A VM's own quota says nothing of the host. */
    private static double hostWeight(List<VmReport> vms) {
        double usedCpus = 0;
        double stolenCpus = 0;
        for (VmReport vm : vms) {
            if (vm.cpu().usageRatio() >= 0 && vm.cpu().stealRatio() >= 0) {
                int vcpus = vm.reading().info().vcpus();
                usedCpus += vcpus * vm.cpu().usageRatio();
                stolenCpus += vcpus * vm.cpu().stealRatio();
            }
        }
        return 1 - stolenCpus / Math.max(LEAST_DEMAND_CPUS, usedCpus + stolenCpus);
    }
}
