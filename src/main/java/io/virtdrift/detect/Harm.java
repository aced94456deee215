package io.virtdrift.detect;

import java.util.Locale;

/** What an anomaly does to the machine. A tenant who does more work, or other work, has merely changed. Of two at once, the later here is named. */
public enum Harm {
    NONE,
    /** Steal, latency, drops or faults that its own load or limits do not explain. */
    SLOWED,
    /** What it always does has stopped. */
    SILENT,
    /** It is running out. */
    MEMORY;

    /** Empty for none. */
    public String label() {
        return this == NONE ? "" : name().toLowerCase(Locale.ROOT);
    }
}
