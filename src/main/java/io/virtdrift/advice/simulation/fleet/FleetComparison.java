package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.simulation.Parallelism;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Every way of moving and of placing VMs, on one fleet.
 */
public record FleetComparison(
        Map<RebalancingPolicy, RebalancingRun.Result> rebalancing, Map<PlacementPolicy, Shortfall> placement) {
    /** How many pieces of work {@link #of} hands out. */
    public static int pieces(int draws) {
        return draws * Regime.STANDARD.size() + RebalancingPolicy.values().length;
    }

    /** Moving is played once. Placing is played {@code draws} times under each of the standard regimes. */
    public static FleetComparison of(
            List<Tenant> tenants,
            FleetSize fleet,
            AllocationNetwork network,
            int draws,
            long seed,
            Parallelism workers) {
        Catalog catalog = Catalog.of(tenants, fleet);
        List<RebalancingPolicy> movers = List.of(RebalancingPolicy.values());
        List<RebalancingRun.Result> results =
                workers.map(movers, policy -> RebalancingRun.play(tenants, fleet, policy, seed));
        Map<RebalancingPolicy, RebalancingRun.Result> rebalancing = new EnumMap<>(RebalancingPolicy.class);
        movers.forEach(policy -> rebalancing.put(policy, results.get(movers.indexOf(policy))));
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Supplier<StartSchedule>> schedules = new ArrayList<>();
        for (int draw = 0; draw < draws; draw++) {
            for (Regime regime : Regime.STANDARD) {
                long own = seeds.nextLong();
                schedules.add(() -> new StartSchedule(catalog, fleet, regime, own));
            }
        }
        return new FleetComparison(
                rebalancing, PlacementPolicy.compare(List.of(PlacementPolicy.values()), schedules, network, workers));
    }
}
