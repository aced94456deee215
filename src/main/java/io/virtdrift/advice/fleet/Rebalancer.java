package io.virtdrift.advice.fleet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the few moves that would have spared the fleet's hosts most strain in the last week. */
public final class Rebalancer {
    public static final int USUAL_MOST_MOVES = 10;

    /** As a share of the source's CPUs. A host that is just full for five hours a week has about this strain. */
    private static final double LEAST_GAIN = 0.002;

    /** The target may take on at most this share of the strain that the source sheds. */
    private static final double MOST_PASSED_ON = 0.5;

    private final List<Timeline> hosts;
    private final Set<String> moved = new HashSet<>();

    private record Option(FleetVm vm, Timeline source, Timeline target, double gain) {}

    private record Relief(FleetVm vm, double strain) {}

    /**
     * The moves in their order, and what they leave undone.
     *
     * @param strained the hosts, by name, that are still strained, worst first
     * @param cutShort whether more moves are worth making
     */
    public record Plan(List<Move> moves, Map<String, Outlook> strained, boolean cutShort) {}

    private Rebalancer(FleetWeek fleet) {
        hosts = fleet.timelines();
    }

    /** The moves hold in their order, the most useful first. No VM moves twice, or to where it has lately been. */
    public static Plan plan(FleetWeek fleet, int mostMoves) {
        Rebalancer planner = new Rebalancer(fleet);
        List<Move> moves = new ArrayList<>();
        Option best = planner.best();
        for (; best != null && moves.size() < mostMoves; best = planner.best()) {
            planner.moved.add(best.vm().id());
            moves.add(Move.make(best.vm(), best.source(), best.target()));
        }
        Map<String, Outlook> strained = new LinkedHashMap<>();
        planner.strained().forEach(host -> strained.put(host.host().name(), host.outlook()));
        return new Plan(moves, strained, best != null);
    }

    private List<Timeline> strained() {
        return hosts.stream()
                .filter(host -> host.strain() > leastGain(host))
                .sorted(Comparator.comparingDouble(Timeline::strain).reversed())
                .toList();
    }

    /** A move gains at most what its VM's leaving saves, which rules out most VMs before any target is tried. */
    private @Nullable Option best() {
        Option best = null;
        for (Timeline source : strained()) {
            if (best != null && source.strain() <= best.gain()) {
                break;
            }
            for (Relief relief : reliefs(source)) {
                double toBeat = Math.max(leastGain(source), best == null ? 0 : best.gain());
                if (relief.strain() <= toBeat) {
                    break;
                }
                Timeline target = targetFor(relief, source);
                double gain = target == null ? 0 : relief.strain() - target.strainAddedBy(relief.vm());
                best = target != null && gain > toBeat ? new Option(relief.vm(), source, target, gain) : best;
            }
        }
        return best;
    }

    private List<Relief> reliefs(Timeline source) {
        return source.vms().stream()
                .filter(vm -> vm.tie().isEmpty() && !moved.contains(vm.id()))
                .map(vm -> new Relief(vm, source.strainSavedWithout(vm)))
                .sorted(Comparator.comparingDouble(Relief::strain).reversed())
                .toList();
    }

    private @Nullable Timeline targetFor(Relief relief, Timeline source) {
        FleetVm vm = relief.vm();
        return Timeline.leastHarmed(
                        vm,
                        hosts.stream()
                                .filter(host -> !host.equals(source) && host.hasRoomFor(vm) && !host.hasRivalOf(vm))
                                .filter(host ->
                                        !vm.formerHosts().contains(host.host().name()))
                                .filter(host -> host.strainAddedBy(vm) <= MOST_PASSED_ON * relief.strain())
                                .filter(host -> !overloads(vm, host)))
                .orElse(null);
    }

    private static boolean overloads(FleetVm vm, Timeline target) {
        return target.outlookWith(vm).nowRatio() > 1;
    }

    private static double leastGain(Timeline source) {
        return LEAST_GAIN * source.host().cpus();
    }
}
