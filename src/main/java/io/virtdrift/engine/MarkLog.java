package io.virtdrift.engine;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Marks;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/** Each VM's {@link Marks}, and their way to and from the {@link Memory}. */
final class MarkLog {
    private final Memory memory;
    private final Duration retention;
    private final Map<UUID, Marks> byVm = new HashMap<>();

    MarkLog(Memory memory, Duration retention) {
        this.memory = memory;
        this.retention = retention;
    }

    /** Takes in what the memory has read of earlier runs. What has happened since then wins. */
    void recall() {
        memory.takeMarks().forEach(byVm::putIfAbsent);
    }

    Marks of(UUID vm) {
        return byVm.getOrDefault(vm, Marks.NONE);
    }

    void put(UUID vm, Marks marks) {
        if (!marks.equals(of(vm))) {
            byVm.compute(vm, (same, before) -> marks.equals(Marks.NONE) ? null : marks);
            memory.keep(vm, marks);
        }
    }

    /** For VMs that libvirt is known not to list. One that was deleted has no crash, and its other marks go with its episodes. */
    void expire(Predicate<UUID> listed, Moment now) {
        for (UUID vm : byVm.keySet().stream().filter(listed.negate()).toList()) {
            Marks marks = of(vm);
            long latestMillis = Math.max(marks.acceptedEpochMillis(), marks.forgottenEpochMillis());
            put(vm, now.epochMillis() - latestMillis > retention.toMillis() ? Marks.NONE : marks.withCrash(null));
        }
    }
}
