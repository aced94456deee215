package io.virtdrift.collect.libvirt;

import io.virtdrift.collect.Clocks;
import io.virtdrift.model.CpuReading;
import io.virtdrift.model.DiskCounters;
import io.virtdrift.model.JobReading;
import io.virtdrift.model.MemoryReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.NetworkReading;
import io.virtdrift.model.Unknown;
import io.virtdrift.model.VmDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What to ask libvirt about one VM, by the cheapest calls that answer it.
 *
 * @param everything also read what seldom changes: capacities, and the memory of a guest that does not report it
 * @param fallbackGroups the statistics that the kernel cannot supply
 */
record Question(Domain domain, boolean everything, boolean memory, boolean job, int fallbackGroups) {
    private static final Logger LOG = LoggerFactory.getLogger(Question.class);

    /** The parts that were not asked for are null. */
    record Answer(
            Moment at,
            List<DiskCounters> disks,
            @Nullable MemoryReading memory,
            @Nullable JobReading job,
            @Nullable CpuReading cpu,
            @Nullable NetworkReading network) {}

    /** Empty if the monitor is busy, and we would only queue. {@code known} supplies the capacities. */
    Optional<Answer> ask(Connection connection, List<DiskCounters> known) throws CallFailure {
        DomainHandle handle = connection.domain(domain.uuid());
        if (handle.busy()) {
            return Optional.empty();
        }
        List<String> targets = domain.definition().disks().stream()
                .map(VmDefinition.Disk::target)
                .toList();
        // The call for one disk is cheaper than the bulk call, but must be made for each.
        if (everything || fallbackGroups != 0 || targets.size() > 1) {
            boolean balloon = everything || memory;
            Parameters stats =
                    handle.statistics(Statistics.BLOCKS | fallbackGroups | (balloon ? Statistics.BALLOON : 0));
            Moment at = Clocks.now();
            return Optional.of(new Answer(
                    at,
                    Statistics.disks(stats, targets),
                    balloon ? Statistics.memory(stats) : null,
                    job(handle),
                    (fallbackGroups & Statistics.VCPUS) == 0
                            ? null
                            : Statistics.cpu(stats, at, domain.xml().hasQuota()),
                    (fallbackGroups & Statistics.INTERFACES) == 0 ? null : Statistics.network(stats, at)));
        }
        List<DiskCounters> disks = new ArrayList<>(1);
        for (String target : targets) {
            long capacity = known.stream()
                    .filter(disk -> disk.name().equals(target))
                    .mapToLong(DiskCounters::capacityBytes)
                    .findAny()
                    .orElse(Unknown.VALUE);
            disks.add(Statistics.disk(handle.diskStatistics(target), target, capacity));
        }
        Moment at = Clocks.now();
        return Optional.of(new Answer(
                at, disks, memory ? Statistics.memory(handle.memoryStatistics()) : null, job(handle), null, null));
    }

    /** The same question by the bulk call, in which a part that fails is merely left out. */
    Question inFull() {
        return new Question(domain, true, memory, job, fallbackGroups);
    }

    private @Nullable JobReading job(DomainHandle handle) {
        try {
            return job ? handle.job() : null;
        } catch (CallFailure optional) {
            LOG.debug("No job progress for {}: {}", domain.uuid(), optional.getMessage());
            return null;
        }
    }
}
