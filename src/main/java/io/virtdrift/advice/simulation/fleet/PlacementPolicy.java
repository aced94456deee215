package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.fleet.Placement;
import io.virtdrift.advice.fleet.Shortlist;
import io.virtdrift.advice.simulation.Parallelism;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways of placing VMs that the simulator compares. All offer only hosts where the VM fits. */
public enum PlacementPolicy {
    BEST_ONE("the least busy host"),
    STATIC_ARA("the least busy half in a burst, else the least busy one"),
    THREE_QUARTERS("always the least busy three quarters"),
    BEST_FIXED("the least busy fixed share that did best, in hindsight"),
    BEST_FIXED_PEAKS("the same, but ranked and drawn as pick does"),
    BP_PAPER("the least busy K, by the paper's 3-3-2 network"),
    BP_TOP_K("as pick does");

    private static final List<Double> FIXED_SHARES = List.of(1 / 8.0, 1 / 4.0, 3 / 8.0, 1 / 2.0, 5 / 8.0, 3 / 4.0, 1.0);

    private final String description;

    PlacementPolicy(String description) {
        this.description = description;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }

    /** Each policy's shortfall over all the schedules. Each schedule, which is made in its turn, is one piece of work. */
    public static Map<PlacementPolicy, Shortfall> compare(
            List<PlacementPolicy> policies,
            List<Supplier<StartSchedule>> schedules,
            AllocationNetwork network,
            Parallelism workers) {
        List<List<List<Shortfall>>> played = workers.map(schedules, maker -> {
            StartSchedule schedule = maker.get();
            return policies.stream()
                    .map(policy -> policy.play(schedule, network))
                    .toList();
        });
        Map<PlacementPolicy, Shortfall> best = new EnumMap<>(PlacementPolicy.class);
        for (PlacementPolicy policy : policies) {
            List<List<Shortfall>> runs = played.stream()
                    .map(run -> run.get(policies.indexOf(policy)))
                    .toList();
            best.put(
                    policy,
                    IntStream.range(0, runs.get(0).size())
                            .mapToObj(variant ->
                                    runs.stream().map(run -> run.get(variant)).reduce(Shortfall.NONE, Shortfall::plus))
                            .min(Comparator.comparingDouble(Shortfall::ratio))
                            .orElseThrow());
        }
        return best;
    }

    private List<Shortfall> play(StartSchedule schedule, AllocationNetwork network) {
        Stream<Placement.Candidates> variants = switch (this) {
            case BEST_ONE -> Stream.of(fixed(0));
            case STATIC_ARA ->
                Stream.of((situation, bursting) -> fixed(bursting ? 0.5 : 0).count(situation, bursting));
            case THREE_QUARTERS -> Stream.of(fixed(0.75));
            case BEST_FIXED, BEST_FIXED_PEAKS -> FIXED_SHARES.stream().map(PlacementPolicy::fixed);
            case BP_PAPER -> Stream.of((situation, bursting) -> network.candidates(situation.uninformed(), bursting));
            case BP_TOP_K -> Stream.of(network::candidates);
        };
        Shortlist.Ranking ranking = List.of(BEST_FIXED_PEAKS, BP_TOP_K).contains(this)
                ? Shortlist.Ranking.PEAKS
                : Shortlist.Ranking.PRESENT;
        return variants.map(candidates -> new PlacementRun(schedule, candidates, ranking).shortfall(1))
                .toList();
    }

    private static Placement.Candidates fixed(double share) {
        return (situation, bursting) -> AllocationNetwork.ofShare(share, situation.available());
    }
}
