package io.virtdrift.model;

import java.util.Locale;

/** Whether a VM is being scored, and if not, why. */
public enum Watch {
    SCORED,
    WARMING_UP,
    PAUSED,
    MIGRATING,
    UNOBSERVABLE,
    INACTIVE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
