package io.virtdrift.report;

import java.util.List;
import java.util.Locale;

/**
 * One thing that can be said of a VM or the host now.
 *
 * @param sinceEpochSeconds NaN if it began unseen
 */
public record Condition(Kind kind, String text, double sinceEpochSeconds) {
    /** All there is to say of a machine that is well. */
    public static final List<Condition> NONE = List.of(new Condition(Kind.NORMAL, "", Double.NaN));

    /** The most urgent first. */
    public enum Kind {
        IO_ERROR(Severity.CRITICAL, "I/O error"),
        CRASHED(Severity.CRITICAL, "crashed"),
        MEMORY_NEARLY_FULL(Severity.CRITICAL, "memory running out"),
        STARVED(Severity.CRITICAL, "starved of CPU"),
        SILENT(Severity.WARNING, "silent"),
        SLOWED(Severity.WARNING, "slowed"),
        ANOMALOUS(Severity.WARNING, "anomalous"),
        LOSING_CPU(Severity.WARNING, "losing CPU"),
        UNOBSERVABLE(Severity.WARNING, "unobservable"),
        SUSPECT(Severity.NOTICE, "suspect"),
        RECOVERING(Severity.NOTICE, "recovering"),
        NEW_NORMAL(Severity.NOTICE, "new normal"),
        THROTTLED(Severity.NOTICE, "throttled"),
        BURSTING(Severity.NOTICE, "bursting"),
        MIGRATING(Severity.NOTICE, "migrating"),
        PAUSED(Severity.NOTICE, "paused"),
        WARMING_UP(Severity.OK, "warming up"),
        NORMAL(Severity.OK, "normal"),
        INACTIVE(Severity.INACTIVE, "inactive");

        private final Severity severity;
        private final String words;

        Kind(Severity severity, String words) {
            this.severity = severity;
            this.words = words;
        }

        public Severity severity() {
            return severity;
        }

        public String words() {
            return words;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
