package io.virtdrift.advice;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Hints;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Severity;
import io.virtdrift.report.VmReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether this host should take another VM. */
final class HostObstacle {
    private static final double FULL_MEMORY_RATIO = 0.95;

    private HostObstacle() {}

    /** Null if it can. */
    static Hints.@Nullable Obstacle of(boolean drained, boolean listIsCurrent, HostReport host, List<VmReport> vms) {
        if (drained) {
            return Hints.Obstacle.DRAINED;
        }
        if (!listIsCurrent || host.cpus() == 0) {
            return Hints.Obstacle.LIBVIRT;
        }
        if (host.memoryUsedRatio() >= FULL_MEMORY_RATIO
                || HostMemory.freeRatio(host.memory()) <= 1 - FULL_MEMORY_RATIO) {
            return Hints.Obstacle.MEMORY;
        }
        boolean trouble = host.conditions().stream().anyMatch(HostObstacle::harmsHost)
                || vms.stream().anyMatch(vm -> vm.conditions().stream().anyMatch(HostObstacle::isDoneByHost));
        return trouble ? Hints.Obstacle.TROUBLE : null;
    }

    /** A pool that only warns may be every host's, and has room yet. A host that has gone quiet has been emptied. */
    private static boolean harmsHost(Condition condition) {
        return condition.severity() == Severity.CRITICAL || condition.kind() == Condition.Kind.SLOWED;
    }

    /** What a tenant can cause alone must not take a host out, and shared storage is as bad on the next one. */
    private static boolean isDoneByHost(Condition condition) {
        Backend storage = condition.backend();
        return condition.kind() == Condition.Kind.STARVED
                || (condition.severity() == Severity.CRITICAL && storage != null && storage.local());
    }
}
