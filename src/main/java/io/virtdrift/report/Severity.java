package io.virtdrift.report;

import java.util.Locale;

/** Critical is harm that the platform does, done or near; a warning needs a look; a notice explains something. */
public enum Severity {
    CRITICAL,
    WARNING,
    NOTICE,
    OK,
    INACTIVE;

    public boolean needsALook() {
        return this == CRITICAL || this == WARNING;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
