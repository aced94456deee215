package io.virtdrift.incident;

import io.virtdrift.report.Suspect;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Who may be taking whose CPU. A suspect shares a victim's host CPUs and uses more than its own normal.
 *
 * @param suspectsByVictim the likeliest first
 * @param ratioBySuspect its share of all the CPU that other VMs lost
 * @param hogs the suspects whose own loss comes from the crowding that they cause
 */
public record Blame(Map<UUID, List<Suspect>> suspectsByVictim, Map<UUID, Double> ratioBySuspect, Set<UUID> hogs) {
    public static final Blame NOBODY = new Blame(Map.of(), Map.of(), Set.of());

    private static final int MOST_NAMED = 3;

    /** A hog takes from others at least this share of what it loses itself. One that shares a CPU with one VM takes as much. */
    private static final double LEAST_HOG_SHARE = 0.5;

    /** Keeps the work linear in the number of VMs when a whole host is overloaded. */
    private static final int MOST_CONSIDERED = 64;

    public static Blame among(List<Contender> vms) {
        List<Contender> victims = vms.stream().filter(vm -> vm.lostCores() > 0).toList();
        if (victims.isEmpty()) {
            return NOBODY;
        }
        List<Contender> heavy = vms.stream()
                .filter(vm -> vm.excessCores() > 0)
                .sorted(Comparator.comparingDouble(Contender::excessCores).reversed())
                .limit(MOST_CONSIDERED)
                .toList();
        Map<UUID, List<Suspect>> suspectsByVictim = new HashMap<>();
        Map<UUID, Double> blamedCores = new HashMap<>();
        for (Contender victim : victims) {
            List<Suspect> suspects = suspectsOf(victim, heavy);
            suspects.forEach(suspect ->
                    blamedCores.merge(suspect.vm().uuid(), suspect.blameRatio() * victim.lostCores(), Double::sum));
            suspectsByVictim.put(
                    victim.uuid(), suspects.stream().limit(MOST_NAMED).toList());
        }
        Set<UUID> hogs = victims.stream()
                .filter(vm ->
                        suspectsByVictim.getOrDefault(vm.uuid(), List.of()).isEmpty()
                                && blamedCores.getOrDefault(vm.uuid(), 0.0) >= LEAST_HOG_SHARE * vm.lostCores())
                .map(Contender::uuid)
                .collect(Collectors.toSet());
        double lostCores = victims.stream().mapToDouble(Contender::lostCores).sum();
        heavy.forEach(vm -> blamedCores.computeIfPresent(
                vm.uuid(), (uuid, cores) -> Math.min(1, cores / (lostCores - vm.lostCores()))));
        return new Blame(suspectsByVictim, blamedCores, hogs);
    }

    /** The shares add up to less than 1 when the suspects' excess is too small to explain the loss. */
    private static List<Suspect> suspectsOf(Contender victim, List<Contender> heavy) {
        double[] cores = heavy.stream()
                .mapToDouble(vm -> vm.uuid().equals(victim.uuid())
                        ? 0
                        : vm.excessCores() * vm.affinity().overlapWith(victim.affinity()))
                .toArray();
        double whole = Math.max(Arrays.stream(cores).sum(), victim.lostCores());
        return IntStream.range(0, cores.length)
                .filter(rank -> cores[rank] > 0)
                .mapToObj(rank -> {
                    Contender vm = heavy.get(rank);
                    return new Suspect(
                            vm.identity(), cores[rank] / whole, vm.cpu().usageRatio(), vm.usualUsageRatio());
                })
                .sorted(Comparator.comparingDouble(Suspect::blameRatio).reversed())
                .toList();
    }

    public List<Suspect> suspectsOf(UUID victim) {
        return suspectsByVictim.getOrDefault(victim, List.of());
    }

    boolean losesToItself(UUID vm) {
        return hogs.contains(vm);
    }

    public double ratioOf(UUID suspect) {
        return ratioBySuspect.getOrDefault(suspect, 0.0);
    }
}
