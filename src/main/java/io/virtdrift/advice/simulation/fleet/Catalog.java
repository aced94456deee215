package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The VMs that arrive in a simulation of placing. Their demand is scaled so that CPUs run short before memory does:
 * where memory is full first, it stops a herd by itself, and the choice of K matters little.
 *
 * @param meanCpus the demand of an average one
 */
public record Catalog(List<Tenant> tenants, double meanCpus) {
    /** The share of its CPUs that a host would want with its memory full. */
    private static final double LOAD_WHEN_FULL = 1.4;

    /** A VM that could swamp a host by itself would do so wherever it was placed. */
    private static final double LARGEST_SHARE = 1 / 8.0;

    private static final double LARGEST_FACTOR = 32;
    private static final int SAMPLED_EVERY_STEPS = 23;

    /** Leaves out the VMs that fit on no host. */
    public static Catalog of(List<Tenant> all, FleetSize fleet) {
        List<Tenant> fitting = all.stream()
                .filter(tenant -> tenant.vcpus() <= fleet.cpus() && tenant.memoryBytes() <= fleet.memoryBytes())
                .toList();
        if (fitting.isEmpty() || meanCpus(fitting, 1, fleet) == 0) {
            throw new BadInputException("no VM that uses any CPU fits on such a host; raise --cpus or --memory-gib");
        }
        double vmsWhenFull = fleet.memoryBytes()
                / fitting.stream().mapToLong(Tenant::memoryBytes).average().orElseThrow();
        double factor = 1;
        while (factor < LARGEST_FACTOR
                && meanCpus(fitting, factor, fleet) * vmsWhenFull < LOAD_WHEN_FULL * fleet.cpus()) {
            factor *= Math.sqrt(2);
        }
        List<Tenant> scaled = new ArrayList<>();
        for (Tenant tenant : fitting) {
            float[] busyCpus = new float[tenant.busyCpus().length];
            for (int step = 0; step < busyCpus.length; step++) {
                busyCpus[step] = (float) scaled(tenant, step, factor, fleet);
            }
            scaled.add(new Tenant(tenant.vcpus(), tenant.memoryBytes(), busyCpus));
        }
        return new Catalog(scaled, meanCpus(fitting, factor, fleet));
    }

    private static double meanCpus(List<Tenant> tenants, double factor, FleetSize fleet) {
        return tenants.stream()
                .flatMapToDouble(tenant -> IntStream.iterate(
                                0, step -> step < tenant.busyCpus().length, step -> step + SAMPLED_EVERY_STEPS)
                        .mapToDouble(step -> scaled(tenant, step, factor, fleet)))
                .average()
                .orElseThrow();
    }

    private static double scaled(Tenant tenant, int step, double factor, FleetSize fleet) {
        return Math.min(Math.min(tenant.vcpus(), LARGEST_SHARE * fleet.cpus()), factor * tenant.busyCpus()[step]);
    }
}
