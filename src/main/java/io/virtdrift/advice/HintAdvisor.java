package io.virtdrift.advice;

import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.FleetReading;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Hints;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.VmReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what is known of this host and of the fleet into hints. Fleet figures that fail give way to the settings. */
public final class HintAdvisor {
    /** Longer than the slowest polling of Prometheus, which is once a minute. */
    private static final double STALE_SECONDS = 90;

    private static final double FULL_MEMORY_RATIO = 0.95;

    /** Stolen time is set against at least this demand, so that a few idle VMs' wake-up delays do not count. */
    private static final double LEAST_DEMAND_CPUS = 1;

    private final AllocationNetwork network;
    private final Hints.Fleet configured;
    private final BurstDetector fleetArrivals = BurstDetector.forRequests(1);
    private @Nullable Moment lastPoll;

    /** {@code nodes} and {@code available} are the settings' Nt and N. */
    public HintAdvisor(AllocationNetwork network, int nodes, int available) {
        this.network = network;
        configured = new Hints.Fleet(false, nodes, available, Double.NaN, Double.NaN);
    }

    public Hints advise(
            Moment now, boolean libvirtUp, List<VmReport> vms, HostReport host, @Nullable FleetReading fleet) {
        FleetReading fresh = fleet != null && now.secondsSince(fleet.at()) <= STALE_SECONDS ? fleet : null;
        Hints.Fleet figures = fresh == null ? configured : figuresOf(fresh);
        boolean arrivalsFromFleet = fresh != null && observeArrivals(fresh);
        BurstState arrivals = arrivalsFromFleet ? fleetArrivals.state() : host.burst();
        Candidates candidates = network.candidates(new Situation(
                arrivals.index(), figures.nodes(), figures.available(), figures.loadRatio(), figures.slowedRatio()));
        boolean memoryFull = host.memoryUsedRatio() >= FULL_MEMORY_RATIO
                || HostMemory.freeRatio(host.memory()) <= 1 - FULL_MEMORY_RATIO;
        return new Hints(
                candidates.burst(),
                candidates.calm(),
                arrivals,
                arrivalsFromFleet,
                figures,
                hostWeight(vms),
                libvirtUp && host.cpus() > 0 && !memoryFull);
    }

    private Hints.Fleet figuresOf(FleetReading fleet) {
        if (!(fleet.nodes() >= 1 && fleet.available() >= 0)) {
            return configured;
        }
        int nodes = (int) fleet.nodes();
        return new Hints.Fleet(
                true, nodes, Math.min(nodes, (int) fleet.available()), fleet.loadRatio(), fleet.slowedRatio());
    }

    /** Each poll is one bin. Returns whether this one has the fleet's arrivals. */
    private boolean observeArrivals(FleetReading fleet) {
        if (!(fleet.arrivalsPerSecond() >= 0 && Double.isFinite(fleet.arrivalsPerSecond()))) {
            return false;
        }
        if (lastPoll != null && !lastPoll.equals(fleet.at())) {
            double seconds = Math.min(STALE_SECONDS, fleet.at().secondsSince(lastPoll));
            fleetArrivals.observe(fleet.arrivalsPerSecond() * seconds, seconds);
        }
        lastPoll = fleet.at();
        return true;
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
