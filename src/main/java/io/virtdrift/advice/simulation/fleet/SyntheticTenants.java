package io.virtdrift.advice.simulation.fleet;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two weeks of made-up VMs, so that the shipped weights owe nothing to any real fleet. */
public final class SyntheticTenants {
    private static final int VMS = 480;
    private static final int STEPS = 14 * Tenant.DAY_STEPS;

    private SyntheticTenants() {}

    public static List<Tenant> make(SplittableRandom random) {
        return Stream.generate(() -> tenant(random)).limit(VMS).toList();
    }

    private static Tenant tenant(SplittableRandom random) {
        int vcpus = 1 << random.nextInt(1 + random.nextInt(1, 4));
        double calm = 0.01 + 0.2 * StrictMath.pow(random.nextDouble(), 3);
        double busy = random.nextDouble(0.4, 1);
        double[] activity = switch (random.nextInt(5)) {
            case 0 -> daily(random.nextInt(7, 11), random.nextInt(8, 12));
            case 1 -> daily(random.nextInt(24), random.nextInt(1, 5));
            case 2 -> spells(random);
            default -> new double[STEPS];
        };
        float[] busyCpus = new float[STEPS];
        for (int step = 0; step < STEPS; step++) {
            busyCpus[step] =
                    (float) (vcpus * Math.min(1, (calm + busy * activity[step]) * random.nextDouble(0.8, 1.2)));
        }
        return new Tenant(vcpus, (long) vcpus << (30 + random.nextInt(1, 3)), busyCpus);
    }

    /** Office hours, or a nightly job. */
    private static double[] daily(int firstHour, int hours) {
        return IntStream.range(0, STEPS)
                .mapToDouble(step -> Math.floorMod(step * Tenant.STEP_MINUTES / 60 - firstHour, 24) < hours ? 1 : 0)
                .toArray();
    }

    /** Batch work, in spells of one to twelve hours on average. */
    private static double[] spells(SplittableRandom random) {
        double busySteps = random.nextDouble(12, 144);
        double[] activity = new double[STEPS];
        boolean busy = false;
        for (int step = 0; step < STEPS; step++) {
            busy ^= random.nextDouble() < (busy ? 1 : 0.4) / busySteps;
            activity[step] = busy ? 1 : 0;
        }
        return activity;
    }
}
