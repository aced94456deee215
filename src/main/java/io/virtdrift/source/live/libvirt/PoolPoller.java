package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.reading.Unknown;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the storage pools, apart from the VMs because a pool on a dead server can hang its call. Libvirt's sizes are
 * cached, so a pool that is a folder on this host is measured instead.
 */
final class PoolPoller implements CallPool.Call {
    private static final Logger LOG = LoggerFactory.getLogger(PoolPoller.class);
    private static final int RUNNING = 2;
    private static final double MOST_PERIOD_SECONDS = 30;

    /** Without a storage daemon, each attempt leaves an error in libvirt's log. */
    private static final double MOST_BACK_OFF_SECONDS = 3600;

    /** {@code seenAt} is when libvirt first gave these figures. */
    private record Listed(StorageDriver.Pool pool, PoolXml xml, Moment seenAt) {}

    private final Schedule schedule;
    private final Supplier<Moment> clock;
    private final Supplier<FolderSpace> newFolder;
    private final Map<String, Listed> pools = new ConcurrentSkipListMap<>();
    private final Set<String> unanswered = ConcurrentHashMap.newKeySet();
    private final Map<String, FolderSpace> folders = new HashMap<>();
    private volatile boolean asking;
    private volatile int failures;
    private volatile @Nullable Moment succeededAt;
    private @Nullable Moment askedAt;

    PoolPoller(Schedule schedule, Supplier<Moment> clock, Supplier<FolderSpace> newFolder) {
        this.schedule = schedule;
        this.clock = clock;
        this.newFolder = newFolder;
    }

    /** Returns whether to submit this call now. */
    boolean poll(Moment now) {
        double pauseSeconds = Math.min(MOST_BACK_OFF_SECONDS, periodSeconds() * Math.pow(2, failures));
        if (asking || (askedAt != null && now.secondsSince(askedAt) < pauseSeconds)) {
            return false;
        }
        asking = true;
        askedAt = now;
        unanswered.addAll(pools.keySet());
        return true;
    }

    /** Libvirt is down. What comes back may have a storage daemon. */
    void forgetFailures() {
        failures = 0;
    }

    List<PoolReading> readings(Moment now) {
        // A stuck measurement keeps its entry, so that a pool that comes and goes cannot pile up threads.
        folders.entrySet()
                .removeIf(folder ->
                        !pools.containsKey(folder.getKey()) && folder.getValue().waitedSeconds(now) == 0);
        List<PoolReading> readings = new ArrayList<>(pools.size());
        pools.forEach((name, listed) -> readings.add(reading(name, listed, now)));
        return readings;
    }

    Map<String, PoolXml> definitions() {
        return pools.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, pool -> pool.getValue().xml()));
    }

    /** A host without a storage daemon has no problem, and a pool that is late says so itself. */
    CollectorStatus status(Moment now, boolean libvirtUp, List<PoolReading> readings) {
        return new CollectorStatus(
                "pools",
                libvirtUp
                        && succeededAt != null
                        && failures == 0
                        && !isLate(now)
                        && readings.stream().noneMatch(PoolReading::timedOut),
                succeededAt,
                "");
    }

    @Override
    public void run(Connection connection) throws CallFailure {
        read(connection);
    }

    void read(StorageDriver driver) throws CallFailure {
        Set<String> names = driver.poolNames();
        pools.keySet().retainAll(names);
        for (String name : names) {
            try {
                StorageDriver.Pool pool = driver.pool(name);
                Listed before = pools.get(name);
                if (before == null || !before.pool().equals(pool)) {
                    pools.put(name, new Listed(pool, PoolXml.parse(pool.xml()), clock.get()));
                }
            } catch (CallFailure justRemoved) {
                pools.remove(name);
            }
            unanswered.remove(name);
        }
        failures = 0;
        succeededAt = clock.get();
        finish();
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // One call runs at a time.
    public void failed() {
        if (failures++ == 1) {
            LOG.info(
                    "Libvirt lists no storage pools, so they are asked for less and less often; start virtstoraged if this host has any");
        }
        pools.clear();
        finish();
    }

    private void finish() {
        unanswered.clear();
        asking = false;
    }

    private PoolReading reading(String name, Listed listed, Moment now) {
        StorageDriver.Pool pool = listed.pool();
        FolderSpace.Space space = null;
        boolean late = isLate(now) && unanswered.contains(name);
        // An inactive pool's folder may be a bare mount point.
        if (listed.xml().isFileSystem() && pool.state() == RUNNING) {
            FolderSpace folder = folders.computeIfAbsent(name, first -> newFolder.get());
            folder.startEvery(periodSeconds(), listed.xml().path(), now);
            space = folder.latest();
            late |= folder.waitedSeconds(now) > schedule.timeoutSeconds();
        }
        if (late) {
            return new PoolReading(
                    name,
                    Unknown.VALUE,
                    Unknown.VALUE,
                    Unknown.VALUE,
                    Unknown.VALUE,
                    Unknown.VALUE,
                    true,
                    space != null,
                    space == null ? listed.seenAt() : space.at());
        }
        return space == null
                ? new PoolReading(
                        name,
                        pool.state(),
                        pool.capacityBytes(),
                        pool.allocationBytes(),
                        pool.availableBytes(),
                        pool.availableBytes(),
                        false,
                        false,
                        listed.seenAt())
                : new PoolReading(
                        name,
                        pool.state(),
                        space.totalBytes(),
                        space.totalBytes() - space.freeBytes(),
                        space.freeBytes(),
                        space.usableBytes(),
                        false,
                        true,
                        space.at());
    }

    private boolean isLate(Moment now) {
        return asking && askedAt != null && now.secondsSince(askedAt) > schedule.timeoutSeconds();
    }

    /** Half a tick early, so that jitter does not cost a whole one. */
    private double periodSeconds() {
        return Math.min(MOST_PERIOD_SECONDS, schedule.sampleSeconds()) - 0.5;
    }
}
