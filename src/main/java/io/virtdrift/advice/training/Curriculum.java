package io.virtdrift.advice.training;

import io.virtdrift.advice.simulation.Counts;
import io.virtdrift.advice.simulation.fleet.Catalog;
import io.virtdrift.advice.simulation.fleet.FleetSize;
import io.virtdrift.advice.simulation.fleet.Regime;
import io.virtdrift.advice.simulation.fleet.StartSchedule;
import io.virtdrift.advice.simulation.fleet.Tenant;
import io.virtdrift.support.BadInputException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fleets that the networks are trained on, and others that they are then examined on. */
public final class Curriculum {
    /** Larger fleets cost more to simulate and teach little, since the best K/N has nearly settled. */
    private static final int[] FLEET_SIZES = {6, 8, 12, 14, 18, 24, 28, 36, 44, 60, 80, 140};

    private static final int EXAM_HOSTS = 40;
    static final int EXAM_RUNS = 16;
    private static final int LEAST_TRACE_BINS = 360;

    /** Each third of a longer trace has bursts enough, so its last is held out. */
    private static final int LEAST_SPLIT_BINS = 3 * LEAST_TRACE_BINS;

    private final Catalog catalog;
    private final @Nullable Counts trace;

    /** Without a trace of arrivals, bursts of many shapes are drawn. */
    public Curriculum(List<Tenant> tenants, @Nullable Counts trace) {
        if (trace != null && trace.size() < LEAST_TRACE_BINS) {
            throw new BadInputException("the trace has " + trace.size() + " bins and a run needs " + LEAST_TRACE_BINS
                    + "; export a longer time, or use a shorter step");
        }
        if (trace != null && IntStream.range(0, trace.size()).allMatch(bin -> trace.at(bin) == 0)) {
            throw new BadInputException(
                    "the trace has no arrivals to simulate; check that it holds a count for each bin");
        }
        catalog = Catalog.of(tenants, FleetSize.USUAL);
        this.trace = trace;
    }

    Supplier<StartSchedule> lesson(SplittableRandom random) {
        return schedule(FLEET_SIZES[random.nextInt(FLEET_SIZES.length)], false, random);
    }

    List<Supplier<StartSchedule>> exam(SplittableRandom random) {
        return Stream.generate(() -> schedule(EXAM_HOSTS, true, random))
                .limit(EXAM_RUNS)
                .toList();
    }

    private Supplier<StartSchedule> schedule(int hosts, boolean heldOut, SplittableRandom random) {
        Regime regime = new Regime(
                random.nextDouble(0.5, 0.65),
                random.nextDouble(0, 0.7),
                anyScale(4, 48, random),
                shape(heldOut, random));
        FleetSize fleet = new FleetSize(hosts, FleetSize.USUAL.cpus(), FleetSize.USUAL.memoryBytes());
        long seed = random.nextLong();
        return () -> new StartSchedule(catalog, fleet, regime, seed);
    }

    private Function<SplittableRandom, double[]> shape(boolean heldOut, SplittableRandom random) {
        if (trace == null) {
            int minutes = (int) anyScale(2, 30, random);
            return Regime.bursts(random.nextDouble(0, 0.8), minutes * anyScale(6, 60, random), minutes);
        }
        int split = trace.size() - trace.size() / 3;
        if (trace.size() < LEAST_SPLIT_BINS) {
            return Regime.stretchOf(trace, 0, trace.size());
        }
        return heldOut ? Regime.stretchOf(trace, split, trace.size()) : Regime.stretchOf(trace, 0, split);
    }

    private static double anyScale(double least, double most, SplittableRandom random) {
        return least * StrictMath.pow(most / least, random.nextDouble());
    }
}
