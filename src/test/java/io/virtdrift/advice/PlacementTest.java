package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class PlacementTest {
    /** Its outputs are its thresholds alone: K is 3/4 of N in a burst, and 1/2 in calm. */
    private static final AllocationNetwork NETWORK = new AllocationNetwork(constant(3), constant(5));

    private final Random random = new Random(1);

    @Test
    void drawsOnlyFromTheBestKInProportionToCapacity() {
        Placement placement = place(List.of(
                host("busy", 64, 0.95, 1, false),
                host("small", 16, 0.1, 1, false),
                host("slowed", 64, 0.4, 0.4, false),
                host("large", 48, 0.2, 1, false),
                new FleetHost("full", false, 128, 0, 1, 1, false)));
        assertThat(placement.candidates()).extracting(FleetHost::name).containsExactly("small", "large");
        assertThat(placement.situation())
                .extracting(Situation::nodes, Situation::available, Situation::slowedRatio)
                .containsExactly(5, 4, 0.25);
        long large = Stream.generate(() -> placement.draw(random))
                .limit(4000)
                .filter(host -> host.name().equals("large"))
                .count();
        assertThat(large).isCloseTo(3000, withinPercentage(4));
    }

    @Test
    void theBurstsKAppliesOnlyWhenMostHostsSeeOne() {
        assertThat(place(alike(2)).candidates()).hasSize(2);
        assertThat(place(alike(3)).candidates()).hasSize(3);
    }

    @Test
    void everyHostWinsSomeTies() {
        assertThat(Stream.generate(() -> place(alike(0)).draw(random).name())
                        .limit(100)
                        .distinct())
                .hasSize(4);
    }

    @Test
    void thereIsNoPlacementWithoutAnAvailableHost() {
        assertThat(Placement.among(List.of(new FleetHost("full", false, 8, 0, 1, 1, false)), NETWORK, random))
                .isEmpty();
    }

    private Placement place(List<FleetHost> fleet) {
        return Placement.among(fleet, NETWORK, random).orElseThrow();
    }

    private static List<FleetHost> alike(int bursting) {
        return IntStream.range(0, 4)
                .mapToObj(number -> host("host-" + number, 8, 0.5, 1, number < bursting))
                .toList();
    }

    private static FleetHost host(String name, int cpus, double busy, double weight, boolean bursting) {
        return new FleetHost(name, true, cpus, busy, weight, Double.NaN, bursting);
    }

    private static BpNetwork constant(int inputs) {
        return new BpNetwork(new double[1][inputs + 1], new double[][] {{0, -Math.log(3)}, {0, 0}});
    }
}
