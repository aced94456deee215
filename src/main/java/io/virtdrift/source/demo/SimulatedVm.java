package io.virtdrift.source.demo;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.source.demo.Part.Fate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One VM that plays its part. */
final class SimulatedVm {
    /** Seconds since the launch at which each fate strikes. */
    private static final double FATE_SECONDS = -400;

    private static final double MIGRATION_SECONDS = 1200;
    private static final int UNBOUNDED_JOB = 2;

    private final Part part;
    private final VmDefinition definition;
    private final List<String> diskNames;
    private final List<String> portNames;
    private final VmInfo running;
    private final Affinity affinity;
    private final Workload workload;
    private final Script script;
    private final Counters counters = new Counters();
    private final Cadence cadence;
    private @Nullable QemuReading qemu;
    private Load load = new Load();

    SimulatedVm(Part part, int number, long seed, double intervalSeconds) {
        this.part = part;
        definition = Definitions.of(part, number, seed);
        diskNames = definition.disks().stream().map(VmDefinition.Disk::target).toList();
        portNames = definition.nics().stream().map(VmDefinition.Nic::target).toList();
        running = info(VmInfo.RUNNING, number + 1);
        affinity = new Affinity(part.hostCpus(), List.of());
        Noise noise = new Noise(seed).fork(number);
        workload = new Workload(part.role(), noise);
        script = new Script(part);
        cadence = new Cadence(intervalSeconds, noise.at(1));
    }

    int rebuilds(double seconds) {
        return script.rebuilds(seconds);
    }

    Role role() {
        return part.role();
    }

    /** As of the latest step. */
    Load load() {
        return load;
    }

    /** Lives through the {@code stepSeconds} that end at {@code now}, which is {@code seconds} after the launch. */
    VmReading step(Moment now, double seconds, double stepSeconds) {
        if (part.fate() == Fate.SHUT_OFF) {
            return VmReading.withoutCounters(definition, info(VmInfo.SHUT_OFF, -1));
        }
        Fate fate = seconds < FATE_SECONDS ? Fate.RUNNING : part.fate();
        Role role = part.role();
        load = workload.at(seconds, now.epochSeconds());
        script.apply(load, seconds);
        counters.add(load, role.vcpus, fate == Fate.PAUSED || fate == Fate.HUNG ? 0 : stepSeconds);
        if (cadence.isDue(seconds) && fate != Fate.HUNG) {
            qemu = new QemuReading(
                    now,
                    counters.disks(diskNames),
                    counters.memory(now, role.memoryBytes(), load.memoryRatio),
                    List.of());
        }
        return new VmReading(
                definition,
                fate == Fate.PAUSED ? info(VmInfo.PAUSED, running.runId()) : running,
                counters.cpu(now, role.vcpus),
                counters.network(now, portNames),
                qemu,
                fate == Fate.MIGRATING ? migration(seconds) : JobReading.NONE,
                counters.pressure(role.vcpus),
                affinity,
                VmEvents.NONE,
                fate == Fate.HUNG ? Silence.QEMU : Silence.NONE);
    }

    /** Reason 1 is "booted", "user" and "shutdown" for the three states in use. */
    private VmInfo info(int state, int runId) {
        return new VmInfo(
                state, 1, runId, part.role().memoryBytes(), part.role().memoryBytes(), part.role().vcpus);
    }

    /** The guest dirties its pages too fast for the copy to finish, so the migration is tried again and again. */
    private JobReading migration(double seconds) {
        double elapsed = (seconds - FATE_SECONDS) % MIGRATION_SECONDS;
        long total = part.role().memoryBytes();
        long remaining = (long) (total * (0.08 + 0.92 * Math.exp(-4 * elapsed / MIGRATION_SECONDS)));
        JobReading.Progress memory = new JobReading.Progress(total, total - remaining, remaining);
        return new JobReading(UNBOUNDED_JOB, (long) (elapsed * 1e3), 0, memory, memory, JobReading.Progress.NONE);
    }
}
