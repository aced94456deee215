package io.virtdrift.advice.fleet;

import io.virtdrift.advice.Situation;
import io.virtdrift.advice.VmStarts;
import io.virtdrift.detect.burst.BurstState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The published algorithm from end to end: rank the hosts that can take the VM, and keep the best K to draw from. */
public record Placement(Situation situation, boolean bursting, Shortlist shortlist) {
    /** Gives K, as {@link AllocationNetwork#candidates} does. */
    public interface Candidates {
        int count(Situation situation, boolean bursting);
    }

    /** Empty if no host can take the VM. {@code starts} is from {@link VmStarts}. */
    public static Optional<Placement> of(
            List<FleetHost> fleet,
            VmSize size,
            BurstState starts,
            Candidates candidates,
            Shortlist.Ranking ranking,
            RandomGenerator random) {
        List<FleetHost> able = new ArrayList<>(fleet.size());
        double cpus = 0;
        double busyCpus = 0;
        double slowed = 0;
        for (FleetHost host : fleet) {
            if (host.takes(size)) {
                able.add(host);
                cpus += host.cpus();
                busyCpus += host.busyCpus();
                slowed += host.weightRatio() < Situation.SLOWED_BELOW_WEIGHT ? 1 : 0;
            }
        }
        if (able.isEmpty()) {
            return Optional.empty();
        }
        Situation situation = new Situation(
                starts.index(),
                fleet.size(),
                able.size(),
                busyCpus / cpus,
                slowed / able.size(),
                VmStarts.perMinute(starts),
                ranking == Shortlist.Ranking.PEAKS);
        return Optional.of(new Placement(
                situation,
                starts.bursting(),
                new Shortlist(able, candidates.count(situation, starts.bursting()), ranking, random)));
    }
}
