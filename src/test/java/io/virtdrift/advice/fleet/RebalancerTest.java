package io.virtdrift.advice.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.util.DoubleComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RebalancerTest {
    private static final long GIB = 1L << 30;

    private final List<FleetHost> hosts = new ArrayList<>();
    private final List<FleetVm> vms = new ArrayList<>();

    private void host(String name, String obstacle, long roomGib) {
        hosts.add(new FleetHost(name, obstacle, 10, 0, 1, 0, MemoryPages.ordinary(roomGib * GIB)));
    }

    private void vm(
            String id,
            String host,
            long gib,
            IntToDoubleFunction cpusAtHour,
            String tie,
            String apart,
            String... formerHosts) {
        float[] week = new float[FleetVm.WEEK_STEPS + 1];
        for (int step = 0; step < week.length; step++) {
            week[step] = (float) cpusAtHour.applyAsDouble((step / 4 + 12) % 24);
        }
        vms.add(new FleetVm(
                id, host, new VmSize(6, MemoryPages.ordinary(gib * GIB)), week, tie, apart, Set.of(formerHosts)));
    }

    private void steady(String id, String host, double cpus) {
        vm(id, host, 8, hour -> cpus, "", "");
    }

    private FleetWeek week() {
        return new FleetWeek(hosts, Map.of(), vms);
    }

    private static List<String> told(List<Move> moves) {
        return moves.stream()
                .map(move -> move.vm().id() + " to " + move.to().host())
                .toList();
    }

    private List<String> advice() {
        return told(Rebalancer.plan(week(), 10).moves());
    }

    @Test
    void partsVmsThatPeakTogetherAndChoosesTheHostThatIsFreeAtThatHour() {
        List.of("hot", "busy-at-night", "busy-by-day").forEach(name -> host(name, "", 64));
        IntToDoubleFunction nightly = hour -> hour < 4 ? 6 : 0;
        vm("a", "hot", 8, nightly, "", "");
        vm("b", "hot", 8, nightly, "a rule", "");
        vm("c", "busy-at-night", 8, nightly, "", "");
        vm("d", "busy-by-day", 8, hour -> hour > 8 ? 6 : 0, "", "");

        Rebalancer.Plan plan = Rebalancer.plan(week(), 10);

        assertThat(told(plan.moves())).containsExactly("a to busy-by-day");
        assertThat(plan.moves().get(0).from().before())
                .usingRecursiveComparison()
                .withComparatorForType(new DoubleComparator(1e-6), Double.class)
                .isEqualTo(new Outlook(0, 1.2, 28, 56));
        assertThat(plan.moves().get(0).from().after()).isEqualTo(new Outlook(0, 0.6, 0, 0));
    }

    @Test
    void anUnevenFleetThatHurtsNobodyIsLeftAlone() {
        host("busy", "", 64);
        host("empty", "", 64);
        steady("a", "busy", 4);
        steady("b", "busy", 3.6);

        assertThat(advice()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'', 64, 0, '', '', 1",
        "is drained, 64, 0, '', '', 0",
        "'', 7, 0, '', '', 0",
        "'', 64, 5.5, '', '', 0",
        "'', 64, 0, web, '', 0",
        "'', 64, 0, '', other, 0"
    })
    void aTargetMustBeAvailableHaveRoomStayCalmHoldNoRivalAndBeNewToTheVm(
            String obstacle, long roomGib, double cpus, String group, String formerHost, int moves) {
        host("hot", "", 64);
        host("other", obstacle, roomGib);
        vm("a", "hot", 8, hour -> 6, "", "web", formerHost);
        vm("b", "hot", 8, hour -> 6, "a passed-through device", "");
        vm("c", "other", 8, hour -> cpus, "a rule", group);

        Rebalancer.Plan plan = Rebalancer.plan(week(), 10);

        assertThat(plan.moves()).hasSize(moves);
        assertThat(plan.strained()).hasSize(1 - moves);
    }

    @Property(seed = "1", tries = 60)
    void adviceThatIsFollowedKeepsToMemoryAndIsNotTakenBack(@ForAll long seed) {
        hosts.clear();
        vms.clear();
        Random random = new Random(seed);
        IntStream.range(0, 6).forEach(host -> host("h" + host, "", random.nextInt(40)));
        for (int vm = 0; vm < 24; vm++) {
            int start = random.nextInt(24);
            double cpus = 5 * random.nextDouble();
            vm(
                    "v" + vm,
                    "h" + random.nextInt(6),
                    1 + random.nextInt(16),
                    hour -> Math.floorMod(hour - start, 24) < 10 ? cpus : 0.1,
                    "",
                    "");
        }
        List<Move> moves = Rebalancer.plan(week(), 100).moves();
        for (Move move : moves) {
            FleetVm vm = move.vm();
            vms.set(
                    vms.indexOf(vm),
                    new FleetVm(vm.id(), move.to().host(), vm.size(), vm.wantedCpus(), "", "", Set.of(vm.host())));
            hosts.replaceAll(host -> new FleetHost(
                    host.name(),
                    "",
                    10,
                    0,
                    1,
                    0,
                    host.name().equals(vm.host())
                            ? host.room().plus(vm.size().memory())
                            : host.name().equals(move.to().host())
                                    ? host.room().minus(vm.size().memory())
                                    : host.room()));
            assertThat(hosts).allMatch(host -> host.room().bytes() >= 0);
            assertThat(move.to().after().nowRatio()).isLessThanOrEqualTo(1);
        }

        assertThat(moves).map(move -> move.vm().id()).doesNotHaveDuplicates();
        assertThat(advice())
                .doesNotContainAnyElementsOf(Stream.concat(
                                Stream.of(""),
                                moves.stream()
                                        .map(move -> move.vm().id() + " to "
                                                + move.from().host()))
                        .toList());
    }

    @Test
    void aDrainSpreadsTheLoadAndSaysWhatMustStay() {
        List.of("old", "x", "y").forEach(name -> host(name, "", 64));
        steady("a", "old", 5);
        steady("b", "old", 4);
        vm("huge", "old", 100, hour -> 0, "", "");
        vm("gpu", "old", 8, hour -> 0, "a passed-through device", "");

        Drain drain = Drain.of(week(), "old");

        assertThat(told(drain.moves())).containsExactly("a to x", "b to y");
        assertThat(drain.staying().values())
                .containsExactlyInAnyOrder(
                        "it fits on no available host", "it is bound to its host by a passed-through device");
    }

    @Test
    void aDrainPacksByMemoryWhenNothingElseFits() {
        host("old", "", 0);
        host("roomy", "", 32);
        host("tight", "", 8);
        steady("resident", "tight", 3);
        vm("small", "old", 8, hour -> 4, "", "");
        vm("large", "old", 32, hour -> 1, "", "");

        assertThat(told(Drain.of(week(), "old").moves())).containsExactly("large to roomy", "small to tight");
    }
}
