package io.virtdrift.advice.fleet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One host's last week, replayed with the VMs that it would have under a plan. */
final class Timeline {

    private static final double HALF_LIFE_STEPS = 2.4 * 24 * 60 / FleetVm.STEP_MINUTES;

    /** What happens now tends to go on, so it weighs as much as this share of the past. */
    private static final double PRESENT_SHARE = 0.04;

    private static final float[] WEIGHTS = weights();

    private final FleetHost host;
    private final List<FleetVm> vms = new ArrayList<>();
    private final float[] wantedCpus = new float[WEIGHTS.length];
    private MemoryPages room;
    private double strain;

    Timeline(FleetHost host, double ownCpus, List<FleetVm> residents) {
        this.host = host;
        room = host.room();
        Arrays.fill(wantedCpus, (float) ownCpus);
        vms.addAll(residents);
        residents.forEach(vm -> shift(vm, 1));
        strain = strainWith(wantedCpus, 0);
    }

    FleetHost host() {
        return host;
    }

    List<FleetVm> vms() {
        return vms;
    }

    MemoryPages room() {
        return room;
    }

    /** The mean square of the load above {@link Outlook#STRAIN_RATIO}, times the CPUs. Recent days count most. */
    double strain() {
        return strain;
    }

    double strainAddedBy(FleetVm vm) {
        return strainWith(vm.wantedCpus(), 1) - strain;
    }

    double strainSavedWithout(FleetVm vm) {
        return strain - strainWith(vm.wantedCpus(), -1);
    }

    boolean hasRoomFor(FleetVm vm) {
        return host.available() && vm.size().fits(host.cpus(), room);
    }

    boolean hasRivalOf(FleetVm vm) {
        return !vm.apart().isEmpty()
                && vms.stream().anyMatch(other -> other.apart().equals(vm.apart()));
    }

    void add(FleetVm vm) {
        vms.add(vm);
        room = room.minus(vm.size().memory());
        shift(vm, 1);
        strain = strainWith(wantedCpus, 0);
    }

    void remove(FleetVm vm) {
        vms.remove(vm);
        room = room.plus(vm.size().memory());
        shift(vm, -1);
        strain = strainWith(wantedCpus, 0);
    }

    Outlook outlook() {
        return outlookWith(wantedCpus, 0);
    }

    Outlook outlookWith(FleetVm vm) {
        return outlookWith(vm.wantedCpus(), 1);
    }

    /** The host that the VM would strain least, and of equals the one whose peak would be lowest. */
    static Optional<Timeline> leastHarmed(FleetVm vm, Stream<Timeline> hosts) {
        record Harm(Timeline host, double strain, double peakRatio) {}
        return hosts.map(host -> new Harm(
                        host, host.strainAddedBy(vm), host.outlookWith(vm).peakRatio()))
                .min(Comparator.comparingDouble(Harm::strain).thenComparingDouble(Harm::peakRatio))
                .map(Harm::host);
    }

    private Outlook outlookWith(float[] other, float sign) {
        double stepHours = FleetVm.STEP_MINUTES / 60.0;
        double peak = 0;
        double strainedHours = 0;
        double lackingCpuHours = 0;
        double ratio = 0;
        for (int step = 0; step < wantedCpus.length; step++) {
            ratio = (wantedCpus[step] + sign * other[step]) / host.cpus();
            peak = Math.max(peak, ratio);
            if (step < FleetVm.WEEK_STEPS && ratio > Outlook.STRAIN_RATIO) {
                strainedHours += stepHours;
                lackingCpuHours += Math.max(0, ratio - 1) * host.cpus() * stepHours;
            }
        }
        return new Outlook(Math.max(0, ratio), peak, strainedHours, lackingCpuHours);
    }

    private double strainWith(float[] other, float sign) {
        float calmCpus = (float) (Outlook.STRAIN_RATIO * host.cpus());
        double sum = 0;
        for (int step = 0; step < wantedCpus.length; step++) {
            float excess = wantedCpus[step] + sign * other[step] - calmCpus;
            if (excess > 0) {
                sum += WEIGHTS[step] * excess * excess;
            }
        }
        return sum / host.cpus();
    }

    private void shift(FleetVm vm, float sign) {
        float[] other = vm.wantedCpus();
        for (int step = 0; step < wantedCpus.length; step++) {
            wantedCpus[step] += sign * other[step];
        }
    }

    private static float[] weights() {
        double[] past = IntStream.range(0, FleetVm.WEEK_STEPS)
                .mapToDouble(step -> StrictMath.pow(2, step / HALF_LIFE_STEPS))
                .toArray();
        double total = Arrays.stream(past).sum();
        float[] weights = new float[past.length + 1];
        for (int step = 0; step < past.length; step++) {
            weights[step] = (float) (past[step] / total);
        }
        weights[past.length] = (float) PRESENT_SHARE;
        return weights;
    }
}
