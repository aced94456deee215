package io.virtdrift.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * The published algorithm from end to end: rank the available hosts, keep the best K, and draw one of those.
 *
 * @param candidates the best K, best first
 */
public record Placement(Situation situation, boolean bursting, List<FleetHost> candidates) {
    /** Empty if no host is available. */
    public static Optional<Placement> among(List<FleetHost> fleet, AllocationNetwork network, Random random) {
        List<FleetHost> available =
                fleet.stream().filter(FleetHost::available).collect(Collectors.toCollection(ArrayList::new));
        if (available.isEmpty()) {
            return Optional.empty();
        }
        // Otherwise the same hosts would win every tie.
        Collections.shuffle(available, random);
        Situation situation = Situation.of(
                medianIndex(available),
                fleet.size(),
                each(available, FleetHost::cpus),
                each(available, FleetHost::busyRatio),
                each(available, FleetHost::weightRatio));
        // Agents that watch the fleet's arrivals all agree. Where each watches its own packets, most must.
        boolean bursting = 2 * available.stream().filter(FleetHost::bursting).count() > available.size();
        int[] best = Ranking.best(
                each(available, FleetHost::cost), network.candidates(situation).inForce(bursting));
        return Optional.of(new Placement(
                situation,
                bursting,
                Arrays.stream(best).mapToObj(available::get).toList()));
    }

    /** One of the candidates. Equal odds would overload the small ones, so the odds go by capacity. */
    public FleetHost draw(Random random) {
        double lot = random.nextDouble() * totalCapacity();
        for (FleetHost host : candidates) {
            lot -= host.capacity();
            if (lot < 0) {
                return host;
            }
        }
        return candidates.get(0);
    }

    public double totalCapacity() {
        return candidates.stream().mapToDouble(FleetHost::capacity).sum();
    }

    private static double medianIndex(List<FleetHost> hosts) {
        double[] known = hosts.stream()
                .mapToDouble(FleetHost::index)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return known.length == 0 ? Double.NaN : known[known.length / 2];
    }

    private static double[] each(List<FleetHost> hosts, ToDoubleFunction<FleetHost> figure) {
        return hosts.stream().mapToDouble(figure).toArray();
    }
}
