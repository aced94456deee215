package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.support.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads one VM's disks with few calls, and with none that touches the storage unless that is safe. A call for one disk costs as much
 * as one for the totals, so disks that stood still are watched through the totals. One thread uses it at a time.
 */
final class DiskReader {
    private static final Logger LOG = LoggerFactory.getLogger(DiskReader.class);

    /** A busy disk moves on between its own reading and the totals'. Up to this share of its requests may be that. */
    private static final double UNEXPLAINED_RATIO = 0.02;

    /** A volume is not known to be local until its pool has been read. */
    private static final int SAMPLES_BEFORE_WARNING = 4;

    private final Map<String, DiskCounters> known = new HashMap<>();
    private final Set<String> moving = new HashSet<>();
    private final boolean riskStalls;
    private final Consumer<UUID> reread;
    private long unreadSamples;

    /**
     * @param riskStalls whether to read counters even where no call for them is safe
     * @param reread is told of a domain whose XML is newer than the list's
     */
    DiskReader(boolean riskStalls, Consumer<UUID> reread) {
        this.riskStalls = riskStalls;
        this.reread = reread;
    }

    /**
     * @param capacities whether to read them too, if the bulk call is safe
     * @param thorough whether to track down even the smallest difference in the totals
     */
    List<DiskCounters> read(Monitor monitor, Domain domain, boolean capacities, boolean thorough) throws CallFailure {
        Collection<String> drives = domain.xml().drives().values();
        List<String> disks = domain.definition().disks().stream()
                .map(VmDefinition.Disk::target)
                .filter(drives::contains)
                .toList();
        known.keySet().retainAll(drives);
        moving.retainAll(disks);
        if (disks.isEmpty()) {
            return List.of();
        }
        boolean singleCallsAreNoSafer = monitor.countersTouchStorage();
        // The bulk call and its checks cost less than two single calls.
        boolean needsTwoCalls = disks.size() > 1 && !moving.isEmpty();
        if ((singleCallsAreNoSafer || capacities || needsTwoCalls) && bulkCallIsSafe(monitor, domain)) {
            List<DiskCounters> all = Statistics.disks(monitor.statistics(Statistics.BLOCKS), drives);
            if (all.stream().allMatch(drive -> Unknown.is(drive.readRequests()))) {
                throw new CallFailure(0, "another call took the monitor first");
            }
            all.forEach(this::keep);
        } else if (singleCallsAreNoSafer && !riskStalls) {
            leaveUnread(domain);
        } else {
            readSingly(
                    monitor,
                    drives,
                    disks,
                    thorough,
                    capacities && !domain.xml().allLocal());
        }
        return disks.stream().map(known::get).filter(Objects::nonNull).toList();
    }

    /**
     * The bulk call would freeze the guest if any of its storage had stalled. A disk or a mirror may have been added since
     * the list was read, and the XML does not show a backup's target.
     */
    private boolean bulkCallIsSafe(Monitor monitor, Domain domain) throws CallFailure {
        if (!domain.xml().allLocal() || monitor.job().type() != 0) {
            return false;
        }
        boolean asListed = Domain.fingerprintOf(monitor.xml()) == domain.fingerprint();
        if (!asListed) {
            reread.accept(domain.uuid());
        }
        return asListed;
    }

    private void leaveUnread(Domain domain) {
        known.clear();
        if (!domain.xml().allLocal() && ++unreadSamples == SAMPLES_BEFORE_WARNING) {
            LOG.warn(
                    "The disks of VM \"{}\" are not read, because this libvirt would freeze it whenever its storage stalls; see libvirt.risk-disk-stalls",
                    Text.printable(domain.definition().name()));
        }
    }

    private void readSingly(
            Monitor monitor, Collection<String> drives, List<String> disks, boolean thorough, boolean dropCapacities)
            throws CallFailure {
        if (dropCapacities) {
            known.clear();
        }
        List<String> first = disks.stream()
                .filter(disk -> moving.contains(disk) || !known.containsKey(disk))
                .toList();
        if (first.size() >= disks.size() - 1) {
            readEach(monitor, disks);
            return;
        }
        long before = requestsKnown();
        readEach(monitor, first);
        long total = requests(Statistics.disk(monitor.diskStatistics(""), "", Unknown.VALUE));
        long explained = requestsKnown();
        if (Math.abs(total - explained) > (thorough ? 0 : UNEXPLAINED_RATIO * (explained - before))) {
            readEach(
                    monitor,
                    drives.stream().filter(drive -> !first.contains(drive)).toList());
        }
    }

    /** A disk that fails, as one does that has just been unplugged, fails alone. */
    private void readEach(Monitor monitor, List<String> targets) throws CallFailure {
        for (String target : targets) {
            DiskCounters before = known.get(target);
            try {
                keep(Statistics.disk(
                        monitor.diskStatistics(target),
                        target,
                        before == null ? Unknown.VALUE : before.capacityBytes()));
            } catch (CallFailure one) {
                LOG.debug("Cannot read disk {}: {}", target, one.getMessage());
                known.remove(target);
                // A call that timed out waiting for the monitor must not be repeated for each disk.
                if (monitor.busy()) {
                    throw one;
                }
            }
        }
    }

    private void keep(DiskCounters now) {
        DiskCounters before = known.put(now.name(), now);
        if (before != null && requests(before) != requests(now)) {
            moving.add(now.name());
        } else {
            moving.remove(now.name());
        }
    }

    private long requestsKnown() {
        return known.values().stream().mapToLong(DiskReader::requests).sum();
    }

    private static long requests(DiskCounters disk) {
        return Math.max(0, disk.readRequests()) + Math.max(0, disk.writeRequests()) + Math.max(0, disk.flushRequests());
    }
}
