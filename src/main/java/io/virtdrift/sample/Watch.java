package io.virtdrift.sample;

import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import java.util.Locale;
import java.util.Optional;

/** Whether a VM is being scored, and if not, why. */
public enum Watch {
    SCORED,
    WARMING_UP,
    PAUSED,
    MIGRATING,
    UNOBSERVABLE,
    /** A rule says so. */
    IGNORED,
    INACTIVE;

    /** Why a VM can be neither scored nor learned now, if so. */
    public static Optional<Watch> obstacleOf(VmReading vm) {
        if (!vm.info().active()) {
            return Optional.of(INACTIVE);
        }
        if (vm.info().migrating() || (vm.job() != null && vm.job().migrating())) {
            return Optional.of(MIGRATING);
        }
        if (vm.info().state() != VmInfo.RUNNING) {
            return Optional.of(PAUSED);
        }
        return vm.timedOut() ? Optional.of(UNOBSERVABLE) : Optional.empty();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
