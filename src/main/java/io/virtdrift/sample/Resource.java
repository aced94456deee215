package io.virtdrift.sample;

import java.util.Locale;

/** What a feature measures. */
public enum Resource {
    CPU,
    MEMORY,
    DISK,
    NETWORK;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
