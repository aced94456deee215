package io.virtdrift.advice.fleet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How to empty one host with the least harm to the others.
 *
 * @param staying the VMs that cannot leave, each with the reason
 */
public record Drain(List<Move> moves, Map<FleetVm, String> staying) {
    /** Spreading the load can use up the only gaps that the large VMs fit in. Then they are packed by memory. */
    public static Drain of(FleetWeek fleet, String host) {
        Drain gentle = plan(fleet, host, Comparator.comparingDouble(Drain::summedCpus), Timeline::leastHarmed);
        Comparator<FleetVm> byMemory =
                Comparator.comparingLong(vm -> vm.size().memory().bytes());
        return Stream.<Supplier<Drain>>of(
                        () -> plan(fleet, host, byMemory, Timeline::leastHarmed),
                        () -> plan(
                                fleet,
                                host,
                                byMemory,
                                (vm, hosts) -> hosts.min(Comparator.comparingLong(
                                        one -> one.room().bytes()))))
                .filter(other -> !gentle.staying().isEmpty())
                .map(Supplier::get)
                .reduce(
                        gentle,
                        (best, other) -> other.staying().size() < best.staying().size() ? other : best);
    }

    private static Drain plan(
            FleetWeek fleet,
            String host,
            Comparator<FleetVm> size,
            BiFunction<FleetVm, Stream<Timeline>, Optional<Timeline>> choice) {
        Map<Boolean, List<Timeline>> hosts = fleet.timelines().stream()
                .collect(Collectors.partitioningBy(one -> one.host().name().equals(host)));
        Timeline source = Objects.requireNonNull(hosts.get(true)).get(0);
        List<Timeline> others = Objects.requireNonNull(hosts.get(false));
        Drain drain = new Drain(new ArrayList<>(), new LinkedHashMap<>());
        for (FleetVm vm : source.vms().stream().sorted(size.reversed()).toList()) {
            List<Timeline> roomy =
                    others.stream().filter(other -> other.hasRoomFor(vm)).toList();
            Optional<Timeline> target = choice.apply(vm, roomy.stream().filter(other -> !other.hasRivalOf(vm)));
            if (!vm.tie().isEmpty()) {
                drain.staying().put(vm, "it is bound to its host by " + vm.tie());
            } else if (target.isPresent()) {
                drain.moves().add(Move.make(vm, source, target.get()));
            } else {
                drain.staying()
                        .put(
                                vm,
                                roomy.isEmpty()
                                        ? "it fits on no available host"
                                        : "each host that it fits on has another VM of the group " + vm.apart());
            }
        }
        return drain;
    }

    private static double summedCpus(FleetVm vm) {
        return IntStream.range(0, vm.wantedCpus().length)
                .mapToDouble(step -> vm.wantedCpus()[step])
                .sum();
    }
}
