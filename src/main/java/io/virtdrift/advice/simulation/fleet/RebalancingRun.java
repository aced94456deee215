package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.fleet.FleetHost;
import io.virtdrift.advice.fleet.FleetVm;
import io.virtdrift.advice.fleet.FleetWeek;
import io.virtdrift.advice.fleet.MemoryPages;
import io.virtdrift.advice.fleet.Move;
import io.virtdrift.advice.fleet.Rebalancer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** VMs that stay for good on hosts of one size. Their first week is history. A move needs the memory, and costs nothing. */
public final class RebalancingRun {
    public static final int HISTORY_STEPS = 7 * Tenant.DAY_STEPS;

    private static final int HOUR_STEPS = 60 / Tenant.STEP_MINUTES;
    private static final int STEPS_PER_ADVICE_STEP = FleetVm.STEP_MINUTES / Tenant.STEP_MINUTES;
    private static final double REACTIVE_RATIO = 0.8;

    private final FleetSize fleet;
    private final List<Resident> vms = new ArrayList<>();
    private final long[] roomBytes;
    private int moves;

    /** {@code leftOut} counts the VMs that fit on no host at the start. */
    public record Result(Shortfall shortfall, double movesPerDay, int leftOut) {}

    private static final class Resident {
        final Tenant tenant;
        /** Its mean demand in each of the advice's steps. */
        final float[] coarse;
        /** The step at which it left each host. */
        final Map<String, Integer> left = new HashMap<>();

        int host;

        Resident(Tenant tenant, int host) {
            this.tenant = tenant;
            this.host = host;
            coarse = new float[tenant.busyCpus().length / STEPS_PER_ADVICE_STEP];
            for (int step = 0; step < coarse.length * STEPS_PER_ADVICE_STEP; step++) {
                coarse[step / STEPS_PER_ADVICE_STEP] += tenant.busyCpus()[step] / STEPS_PER_ADVICE_STEP;
            }
        }
    }

    /** The VMs start in a random order, each where most memory and vCPUs are free, as under Nova's default weighers. */
    private RebalancingRun(List<Tenant> tenants, FleetSize fleet, long seed) {
        this.fleet = fleet;
        roomBytes = new long[fleet.hosts()];
        Arrays.fill(roomBytes, fleet.memoryBytes());
        int[] vcpus = new int[fleet.hosts()];
        List<Tenant> order = new ArrayList<>(tenants);
        Collections.shuffle(order, new Random(new SplittableRandom(seed).nextLong()));
        for (Tenant tenant : order) {
            double mostRoom = Math.max(1, Arrays.stream(roomBytes).max().orElseThrow());
            double mostVcpus = Math.max(1, Arrays.stream(vcpus).max().orElseThrow());
            hostsFor(tenant)
                    .max(Comparator.comparingDouble(host -> roomBytes[host] / mostRoom - vcpus[host] / mostVcpus))
                    .ifPresent(host -> {
                        vms.add(new Resident(tenant, host));
                        roomBytes[host] -= tenant.memoryBytes();
                        vcpus[host] += tenant.vcpus();
                    });
        }
    }

    /** The tenants have more than {@link #HISTORY_STEPS} steps. */
    public static Result play(List<Tenant> tenants, FleetSize fleet, RebalancingPolicy policy, long seed) {
        RebalancingRun run = new RebalancingRun(tenants, fleet, seed);
        int steps = tenants.get(0).busyCpus().length;
        Shortfall shortfall = Shortfall.NONE;
        for (int step = HISTORY_STEPS; step < steps; step++) {
            if (step % HOUR_STEPS == 0) {
                switch (policy) {
                    case NONE -> {}
                    case REACTIVE -> run.react(step);
                    case REBALANCE -> run.followAdvice(step);
                }
            }
            for (double wanted : run.wantedCpus(step)) {
                shortfall = shortfall.plus(new Shortfall(Math.max(0, wanted - fleet.cpus()), wanted));
            }
        }
        return new Result(
                shortfall,
                (double) run.moves * Tenant.DAY_STEPS / (steps - HISTORY_STEPS),
                tenants.size() - run.vms.size());
    }

    /** Moves the VM whose load is nearest to its host's excess over the mean, to the least busy host that stays calm. */
    private void react(int step) {
        double[] wanted = wantedCpus(step - 1);
        double calmCpus = REACTIVE_RATIO * fleet.cpus();
        int busiest = IntStream.range(0, wanted.length)
                .boxed()
                .max(Comparator.comparingDouble(host -> wanted[host]))
                .orElseThrow();
        double excess = wanted[busiest] - Arrays.stream(wanted).average().orElseThrow();
        ToDoubleFunction<Resident> load = vm -> vm.tenant.busyCpus()[step - 1];
        vms.stream()
                .filter(vm -> vm.host == busiest && wanted[busiest] > calmCpus)
                .min(Comparator.comparingDouble(vm -> Math.abs(load.applyAsDouble(vm) - excess)))
                .ifPresent(vm -> hostsFor(vm.tenant)
                        .filter(host -> wanted[host] + load.applyAsDouble(vm) < calmCpus)
                        .min(Comparator.comparingDouble(host -> wanted[host]))
                        .ifPresent(host -> move(vm, host, step)));
    }

    private void followAdvice(int step) {
        double[] wanted = wantedCpus(step - 1);
        List<FleetHost> hosts = IntStream.range(0, wanted.length)
                .mapToObj(host -> new FleetHost(
                        String.valueOf(host),
                        "",
                        fleet.cpus(),
                        Math.min(fleet.cpus(), wanted[host]),
                        1,
                        0,
                        MemoryPages.ordinary(roomBytes[host])))
                .toList();
        List<FleetVm> seen =
                IntStream.range(0, vms.size()).mapToObj(vm -> seen(vm, step)).toList();
        for (Move move : Rebalancer.plan(new FleetWeek(hosts, Map.of(), seen), Rebalancer.USUAL_MOST_MOVES)
                .moves()) {
            move(
                    vms.get(Integer.parseInt(move.vm().id())),
                    Integer.parseInt(move.to().host()),
                    step);
        }
    }

    private FleetVm seen(int place, int step) {
        Resident vm = vms.get(place);
        float[] week = new float[FleetVm.WEEK_STEPS + 1];
        System.arraycopy(vm.coarse, step / STEPS_PER_ADVICE_STEP - FleetVm.WEEK_STEPS, week, 0, FleetVm.WEEK_STEPS);
        week[FleetVm.WEEK_STEPS] = vm.tenant.busyCpus()[step - 1];
        vm.left.values().removeIf(leftAt -> leftAt < step - HISTORY_STEPS);
        return new FleetVm(
                String.valueOf(place), String.valueOf(vm.host), vm.tenant.size(), week, "", "", vm.left.keySet());
    }

    private void move(Resident vm, int host, int step) {
        roomBytes[vm.host] += vm.tenant.memoryBytes();
        roomBytes[host] -= vm.tenant.memoryBytes();
        vm.left.put(String.valueOf(vm.host), step);
        vm.host = host;
        moves++;
    }

    private Stream<Integer> hostsFor(Tenant tenant) {
        return IntStream.range(0, roomBytes.length)
                .filter(host -> tenant.memoryBytes() <= roomBytes[host] && tenant.vcpus() <= fleet.cpus())
                .boxed();
    }

    private double[] wantedCpus(int step) {
        double[] wanted = new double[roomBytes.length];
        for (Resident vm : vms) {
            wanted[vm.host] += vm.tenant.busyCpus()[step];
        }
        return wanted;
    }
}
