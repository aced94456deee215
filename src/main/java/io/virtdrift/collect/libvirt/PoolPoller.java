package io.virtdrift.collect.libvirt;

import io.virtdrift.model.Moment;
import io.virtdrift.model.PoolReading;
import io.virtdrift.model.Unknown;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Reads the storage pools. A pool on a dead server can hang its call, so they are read apart from the VMs. */
final class PoolPoller implements CallPool.Call {
    private final Pace pace;
    private final Map<String, PoolReading> pools = new ConcurrentSkipListMap<>();
    private final Set<String> unanswered = ConcurrentHashMap.newKeySet();
    private volatile boolean asking;
    private @Nullable Moment askedAt;

    PoolPoller(Pace pace) {
        this.pace = pace;
    }

    /** Returns whether to submit this call now. */
    boolean poll(Moment now) {
        if (asking || (askedAt != null && now.secondsSince(askedAt) < pace.sampleSeconds() - 0.5)) {
            return false;
        }
        asking = true;
        askedAt = now;
        unanswered.addAll(pools.keySet());
        return true;
    }

    List<PoolReading> readings(Moment now) {
        boolean late = askedAt != null && now.secondsSince(askedAt) > pace.timeoutSeconds();
        return pools.values().stream()
                .map(pool -> late && unanswered.contains(pool.name()) ? timedOut(pool.name()) : pool)
                .toList();
    }

    @Override
    public void run(Connection connection) throws CallFailure {
        Set<String> names = connection.poolNames();
        pools.keySet().retainAll(names);
        for (String name : names) {
            try {
                pools.put(name, connection.pool(name));
            } catch (CallFailure justRemoved) {
                pools.remove(name);
            }
            unanswered.remove(name);
        }
        unanswered.clear();
        asking = false;
    }

    /** A host without a storage driver has no pools. */
    @Override
    public void failed() {
        pools.clear();
        unanswered.clear();
        asking = false;
    }

    private static PoolReading timedOut(String name) {
        return new PoolReading(name, Unknown.VALUE, Unknown.VALUE, Unknown.VALUE, Unknown.VALUE, true);
    }
}
