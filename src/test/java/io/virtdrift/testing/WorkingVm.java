package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmReading;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Consumer;

/** A seeded VM with a daily wave, noise, a nightly job and brief spikes of latency, none of which is a fault. */
public final class WorkingVm {
    private static final int DAY_SECONDS = 86_400;

    public final ScriptedVm vm = new ScriptedVm();
    private final SplittableRandom random;
    private final int jobSecond;
    private int spikeSteps;

    public WorkingVm(String name, long seed, Instant start) {
        random = new SplittableRandom(seed);
        vm.name = name;
        vm.answersPerPacket = 1;
        vm.uuid = UUID.nameUUIDFromBytes((name + seed).getBytes(UTF_8));
        vm.now = Moment.past(start.toEpochMilli());
        vm.startedEpochMillis = start.toEpochMilli();
        jobSecond = random.nextInt(DAY_SECONDS / 2);
    }

    public VmReading next() {
        return next(well -> {});
    }

    /** {@code fault} may change what it would have done. */
    public VmReading next(Consumer<ScriptedVm> fault) {
        long second = Math.floorMod(vm.now.epochMillis() / 1000, DAY_SECONDS);
        boolean job = second >= jobSecond && second < jobSecond + 1200;
        double wave = 1 + Math.cos(2 * Math.PI * second / DAY_SECONDS) / 2;
        spikeSteps = random.nextInt(600) == 0 ? 2 : Math.max(0, spikeSteps - 1);
        vm.load = wave * jitter(0.2) * (job ? 100 : 1);
        vm.usage = 0.15 * wave * jitter(0.1) + (job ? 0.5 : 0);
        vm.latencySeconds = 0.002 * jitter(0.25) * (job || spikeSteps > 0 ? 10 : 1);
        vm.stealRatio = 0.003 * jitter(0.6);
        vm.usedBytes = Math.round((400 << 20) * jitter(0.005));
        vm.busy = true;
        fault.accept(vm);
        return vm.next();
    }

    private double jitter(double sigma) {
        return Math.exp(sigma * random.nextGaussian());
    }
}
