package io.virtdrift.serve.api;

import java.util.Locale;

/** What can be said of a VM in a word or two, the most urgent first. */
enum Condition {
    IO_ERROR(Severity.CRITICAL, "I/O error"),
    CRASHED(Severity.CRITICAL, "crashed"),
    MEMORY_NEARLY_FULL(Severity.CRITICAL, "memory running out"),
    STARVED(Severity.CRITICAL, "starved of CPU"),
    ANOMALOUS(Severity.WARNING, "anomalous"),
    LOSING_CPU(Severity.WARNING, "losing CPU"),
    UNOBSERVABLE(Severity.WARNING, "unobservable"),
    SUSPECT(Severity.NOTICE, "suspect"),
    NEW_NORMAL(Severity.NOTICE, "new normal"),
    THROTTLED(Severity.NOTICE, "throttled"),
    BURSTING(Severity.NOTICE, "bursting"),
    MIGRATING(Severity.NOTICE, "migrating"),
    PAUSED(Severity.NOTICE, "paused"),
    WARMING_UP(Severity.OK, "warming up"),
    NORMAL(Severity.OK, "normal"),
    INACTIVE(Severity.INACTIVE, "inactive");

    /** Critical is harm, done or near; a warning needs a look; a notice explains something. */
    enum Severity {
        CRITICAL,
        WARNING,
        NOTICE,
        OK,
        INACTIVE;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Severity severity;
    private final String words;

    Condition(Severity severity, String words) {
        this.severity = severity;
        this.words = words;
    }

    Severity severity() {
        return severity;
    }

    String words() {
        return words;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
