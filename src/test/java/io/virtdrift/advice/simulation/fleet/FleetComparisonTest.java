package io.virtdrift.advice.simulation.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.virtdrift.advice.simulation.Parallelism;
import io.virtdrift.state.WeightsFile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class FleetComparisonTest {
    private static final List<Tenant> TENANTS = SyntheticTenants.make(new SplittableRandom(11));

    @Test
    void pickLosesLessCpuThanThePublishedWays() {
        FleetSize fleet = new FleetSize(50, 32, 384L << 30);
        Catalog catalog = Catalog.of(TENANTS, fleet);
        List<Supplier<StartSchedule>> schedules = IntStream.range(0, 16)
                .<Supplier<StartSchedule>>mapToObj(
                        seed -> () -> new StartSchedule(catalog, fleet, Regime.STANDARD.get(seed % 4), seed))
                .toList();

        Map<PlacementPolicy, Shortfall> results = PlacementPolicy.compare(
                List.of(PlacementPolicy.STATIC_ARA, PlacementPolicy.BEST_FIXED, PlacementPolicy.BP_TOP_K),
                schedules,
                WeightsFile.load(null),
                Parallelism.SERIAL);

        assertThat(results.get(PlacementPolicy.BP_TOP_K).ratio())
                .isLessThan(0.3 * results.get(PlacementPolicy.STATIC_ARA).ratio())
                .isLessThan(0.9 * results.get(PlacementPolicy.BEST_FIXED).ratio());
        assertThat(results.get(PlacementPolicy.BP_TOP_K).wanted())
                .as("each meets the same VMs")
                .isCloseTo(results.get(PlacementPolicy.BEST_FIXED).wanted(), withinPercentage(0.1));
    }

    @Test
    void shortfallIsWhatIsWantedBeyondTheCpus() {
        float[] six = new float[8 * Tenant.DAY_STEPS];
        Arrays.fill(six, 6);
        List<Tenant> tenants =
                List.of(new Tenant(6, 1L << 30, six), new Tenant(6, 1L << 30, six), new Tenant(6, 1L << 30, six));
        FleetSize one = new FleetSize(1, 12, 64L << 30);

        assertThat(RebalancingRun.play(tenants, one, RebalancingPolicy.REBALANCE, 1))
                .isEqualTo(new RebalancingRun.Result(new Shortfall(6 * 288, 18 * 288), 0, 0));
    }

    @Test
    void rebalanceLosesLessCpuThanGoingByPresentLoadWithFewerMoves() {
        FleetSize fleet = new FleetSize(14, 32, 448L << 30);
        Function<RebalancingPolicy, List<RebalancingRun.Result>> play = policy -> IntStream.range(0, 4)
                .mapToObj(seed -> RebalancingRun.play(TENANTS, fleet, policy, seed))
                .toList();
        List<RebalancingRun.Result> advised = play.apply(RebalancingPolicy.REBALANCE);
        List<RebalancingRun.Result> reactive = play.apply(RebalancingPolicy.REACTIVE);

        assertThat(lacking(advised))
                .isLessThan(0.15 * lacking(play.apply(RebalancingPolicy.NONE)))
                .isLessThan(lacking(reactive));
        assertThat(moves(advised)).isLessThan(0.4 * moves(reactive));
    }

    private static double lacking(List<RebalancingRun.Result> runs) {
        return runs.stream().mapToDouble(run -> run.shortfall().lacking()).sum();
    }

    private static double moves(List<RebalancingRun.Result> runs) {
        return runs.stream().mapToDouble(RebalancingRun.Result::movesPerDay).sum();
    }
}
