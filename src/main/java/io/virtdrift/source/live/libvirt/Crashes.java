package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Moment;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells crashes from libvirt's lifecycle events. Its list of states cannot say whether the guest or QEMU failed, nor when. */
final class Crashes {
    // By virDomainEventType, and then the details of STARTED and STOPPED.
    private static final int UNDEFINED = 1;
    private static final int STARTED = 2;
    private static final int RESUMED = 4;
    private static final int STOPPED = 5;
    private static final int CRASHED = 8;
    private static final int STARTED_MIGRATED = 1;
    private static final int STOPPED_CRASHED = 2;
    private static final int STOPPED_FAILED = 5;

    private final Map<UUID, Crash> latest = new ConcurrentHashMap<>();

    /** Those that are migrating in. Only the event thread uses it. */
    private final Set<UUID> arriving = new HashSet<>();

    void lifecycle(UUID domain, int event, int detail, Moment now) {
        boolean wasArriving = (event == RESUMED || event == STOPPED) && arriving.remove(domain);
        if (event == STARTED && detail == STARTED_MIGRATED) {
            arriving.add(domain);
        }
        if (event == CRASHED || (event == STOPPED && detail == STOPPED_CRASHED)) {
            latest.put(domain, new Crash(now.epochMillis(), Crash.Cause.GUEST));
        } else if (event == STOPPED && detail == STOPPED_FAILED) {
            latest.put(domain, new Crash(now.epochMillis(), wasArriving ? Crash.Cause.DISMISSED : Crash.Cause.QEMU));
        } else if (event == UNDEFINED || event == STARTED || event == RESUMED || event == STOPPED) {
            latest.remove(domain);
        }
    }

    /** A guest that panics may be reset within the same QEMU. */
    void rebooted(UUID domain) {
        latest.remove(domain);
    }

    void expire(Moment now) {
        latest.values().removeIf(crash -> now.epochMillis() - crash.epochMillis() > Crash.SHOWN_MILLIS);
    }

    @Nullable
    Crash of(UUID domain) {
        return latest.get(domain);
    }
}
