package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One sample's calls about one VM. A pool thread makes them, and the sampling loop collects the answer. */
final class VmQuery implements CallPool.Call {
    private static final Logger LOG = LoggerFactory.getLogger(VmQuery.class);

    /**
     * What to ask besides the disks.
     *
     * @param refresh what seldom changes, such as capacities
     * @param round what is probably as it was, such as whether there is a job
     * @param fallbackGroups the statistics that the kernel cannot supply
     */
    record Parts(boolean refresh, boolean round, boolean memory, boolean job, int fallbackGroups) {}

    /** The parts that were not asked for, or failed, are null. */
    record Answer(
            Moment at,
            List<DiskCounters> disks,
            @Nullable MemoryReading memory,
            @Nullable JobReading job,
            @Nullable CpuReading cpu,
            @Nullable NetworkReading network) {}

    enum State {
        WAITING,
        CALLING,
        ANSWERED,
        BUSY,
        FAILED
    }

    private interface Part<T> {
        T read() throws CallFailure;
    }

    private final Domain domain;
    private final Parts parts;
    private final DiskReader disks;
    private final Supplier<Moment> clock;
    private volatile State state = State.WAITING;
    private @Nullable Answer answer;

    VmQuery(Domain domain, Parts parts, DiskReader disks, Supplier<Moment> clock) {
        this.domain = domain;
        this.parts = parts;
        this.disks = disks;
        this.clock = clock;
    }

    @Override
    public void run(Connection connection) throws CallFailure {
        ask(connection.domain(domain.uuid()));
    }

    void ask(Monitor monitor) throws CallFailure {
        state = State.CALLING;
        if (monitor.busy()) {
            state = State.BUSY;
            return;
        }
        List<DiskCounters> counters = disks.read(monitor, domain, parts.refresh(), parts.round());
        Moment at = clock.get();
        int groups = parts.fallbackGroups();
        Parameters fallback = groups == 0 ? null : optional(() -> monitor.statistics(groups));
        answer = new Answer(
                at,
                counters,
                parts.memory() ? optional(() -> Statistics.memory(monitor.memoryStatistics())) : null,
                parts.job() ? optional(monitor::job) : null,
                fallback == null || (groups & Statistics.VCPUS) == 0
                        ? null
                        : Statistics.cpu(fallback, clock.get(), domain.xml().hasQuota()),
                fallback == null || (groups & Statistics.INTERFACES) == 0
                        ? null
                        : Statistics.network(fallback, clock.get()));
        state = State.ANSWERED;
    }

    @Override
    public void failed() {
        state = State.FAILED;
    }

    State state() {
        return state;
    }

    Domain domain() {
        return domain;
    }

    Parts parts() {
        return parts;
    }

    Optional<Answer> answer() {
        return state == State.ANSWERED ? Optional.ofNullable(answer) : Optional.empty();
    }

    private <T> @Nullable T optional(Part<T> part) {
        try {
            return part.read();
        } catch (CallFailure alone) {
            LOG.debug("A part of {}'s reading failed: {}", domain.uuid(), alone.getMessage());
            return null;
        }
    }
}
