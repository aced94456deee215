package io.virtdrift.engine;

import io.virtdrift.detect.Detector;
import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which crash, if any, a VM is still down from. */
final class CrashRule {
    /** A libvirtd that restarts forgets why a domain is off, and a start that fails mends nothing. */
    private static final Set<String> REASONS_OF_NO_NEWS = Set.of("unknown", "failed");

    private CrashRule() {}

    static @Nullable Crash after(@Nullable Crash known, VmReading vm, Memory memory, Moment now) {
        VmInfo info = vm.info();
        if (!info.crashed()) {
            boolean stillDown = known != null
                    && (info.active()
                            ? info.reasonName().equals("starting_up")
                            : REASONS_OF_NO_NEWS.contains(info.reasonName()));
            return stillDown ? known : null;
        }
        Crash announced = vm.events().crash();
        if (announced != null && (known == null || announced.epochMillis() > known.epochMillis())) {
            return announced;
        }
        if (known != null) {
            return known;
        }
        return info.active()
                ? new Crash(now.epochMillis(), Crash.Cause.GUEST)
                : unannounced(memory.recall(vm.definition().uuid()), now);
    }

    /** It happened while the daemon or libvirtd was down, after the last sample that its model has. */
    private static @Nullable Crash unannounced(Memory.Recall model, Moment now) {
        if (model.pending()) {
            return null;
        }
        return model.state() == null
                ? new Crash(now.epochMillis(), Crash.Cause.UNKNOWN)
                : new Crash(Math.round(1e3 * Detector.lastEpochSecondsOf(model.state())), Crash.Cause.QEMU);
    }
}
