package io.virtdrift.source.demo;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Source;
import io.virtdrift.reading.VmReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A host that does not exist, with VMs that have a past and a future. It touches nothing outside this process. */
public final class SimulatedHost implements Source {
    /** The past is lived in ever shorter steps: days for the models, an hour for the charts, then seconds for bursts. */
    private static final int PAST_SECONDS = 3 * 86_400;

    private static final int LONG_STEP_SECONDS = 90;
    private static final int RECENT_SECONDS = 3600;
    private static final int RECENT_STEP_SECONDS = 15;
    /** The readings of all VMs together that are lived second by second. A small host spends its last hour so. */
    private static final int ONE_SECOND_READINGS = 60_000;
    /** The extra VMs were started late enough to live only so many longer steps, each and in all. That bounds the time to start. */
    private static final int MOST_EXTRA_STEPS = 400;

    private static final int MOST_EXTRA_STEPS_IN_ALL = 65_000;

    private static final List<String> COLLECTORS = List.of(CollectorStatus.DOMAINS, "vms", "pools", "host", "packets");

    private final int size;
    private final long seed;
    private final double intervalSeconds;
    private final double shortLifeSeconds;
    private final Moment launch;
    private final int named;
    private final List<SimulatedVm> vms = new ArrayList<>();
    private final int[] generations = new int[Part.CAST.size()];
    private final Hardware hardware;
    private double latestSeconds = -PAST_SECONDS;
    private int replacements;

    public SimulatedHost(int size, long seed, Duration sampleInterval, Duration warmUp, Moment launch) {
        this.size = size;
        this.seed = seed;
        this.launch = launch;
        intervalSeconds = sampleInterval.toMillis() / 1e3;
        shortLifeSeconds = Math.max(600, warmUp.toSeconds() * 0.9);
        named = Math.min(size, Part.CAST.size());
        hardware = new Hardware(intervalSeconds);
        startVmsUpTo(named);
    }

    /** Hands over the readings from days ago until the launch. Call it once, before {@link #read}. */
    public void livePast(Consumer<Readings> engine) {
        int lastSeconds =
                Math.min(RECENT_SECONDS, ONE_SECOND_READINGS / size / RECENT_STEP_SECONDS * RECENT_STEP_SECONDS);
        int[] times = IntStream.iterate(
                        -PAST_SECONDS, seconds -> seconds < 0, seconds -> seconds + stepAfter(seconds, lastSeconds))
                .toArray();
        int extraSteps =
                lastSeconds + Math.min(MOST_EXTRA_STEPS, 1 + MOST_EXTRA_STEPS_IN_ALL / Math.max(1, size - named));
        for (int step = 0; step < times.length; step++) {
            if (step == times.length - extraSteps) {
                startVmsUpTo(size);
            }
            engine.accept(read(launch.plusSeconds(times[step])));
        }
    }

    private static int stepAfter(int seconds, int lastSeconds) {
        if (seconds < -RECENT_SECONDS) {
            return LONG_STEP_SECONDS;
        }
        return seconds < -lastSeconds ? RECENT_STEP_SECONDS : 1;
    }

    private void startVmsUpTo(int count) {
        for (int number = vms.size(); number < count; number++) {
            vms.add(new SimulatedVm(
                    number < named ? Part.CAST.get(number) : Part.extra(number), number, seed, intervalSeconds));
        }
    }

    @Override
    public Readings read(Moment now) {
        double seconds = now.secondsSince(launch);
        double stepSeconds = seconds - latestSeconds;
        latestSeconds = seconds;
        replaceVms(seconds);
        List<VmReading> readings = new ArrayList<>(vms.size());
        for (SimulatedVm vm : vms) {
            readings.add(vm.step(now, seconds, stepSeconds));
        }
        hardware.step(now, seconds, stepSeconds, vms.subList(0, named));
        return new Readings(
                now,
                true,
                readings,
                hardware.pools(now, seconds),
                hardware.reading(),
                hardware.ingress(now),
                null,
                COLLECTORS.stream()
                        .map(name -> new CollectorStatus(name, true, now, ""))
                        .toList());
    }

    private void replaceVms(double seconds) {
        for (int number = 0; number < named; number++) {
            Part part = Part.CAST.get(number);
            // At the launch, the short-lived VM has lived three tenths of its life.
            int due = part.fate() == Part.Fate.SHORT_LIVED
                    ? (int) Math.floor(seconds / shortLifeSeconds + 1.3)
                    : vms.get(number).rebuilds(seconds);
            if (due > generations[number]) {
                generations[number] = due;
                vms.set(number, new SimulatedVm(part, size + replacements++, seed, intervalSeconds));
            }
        }
    }

    @Override
    public void close() {}
}
