package io.virtdrift.report;

import io.virtdrift.reading.Backend;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that can be said of a VM or the host now.
 *
 * @param sinceEpochSeconds NaN if it began unseen
 * @param backend the storage that is to blame, if any is
 */
public record Condition(
        Kind kind,
        Severity severity,
        String text,
        double sinceEpochSeconds,
        @Nullable Backend backend) {
    /** All there is to say of a machine that is well. */
    public static final List<Condition> NONE = List.of(new Condition(Kind.NORMAL, "", Double.NaN));

    public static final Comparator<Condition> WORST_FIRST =
            Comparator.comparing(Condition::severity).thenComparing(Condition::kind);

    public Condition(Kind kind, String text, double sinceEpochSeconds) {
        this(kind, kind.severity, text, sinceEpochSeconds, null);
    }

    public Condition with(Severity other) {
        return new Condition(kind, other, text, sinceEpochSeconds, backend);
    }

    public Condition since(double epochSeconds) {
        return new Condition(kind, severity, text, epochSeconds, backend);
    }

    public Condition blaming(@Nullable Backend storage) {
        return new Condition(kind, severity, text, sinceEpochSeconds, storage);
    }

    /** Within a severity, the most urgent first. Each has its usual severity, which its cause or a rule can change. */
    public enum Kind {
        IO_ERROR(Severity.CRITICAL, "I/O error"),
        CRASHED(Severity.CRITICAL, "crashed"),
        FAILING_REQUESTS(Severity.CRITICAL, "disk requests failing"),
        STARVED(Severity.CRITICAL, "starved of CPU"),
        POOL_FILLING(Severity.WARNING, "storage running out"),
        HUNG(Severity.WARNING, "hung"),
        MEMORY_NEARLY_FULL(Severity.WARNING, "memory running out"),
        SILENT(Severity.WARNING, "silent"),
        SLOWED(Severity.WARNING, "slowed"),
        LOSING_CPU(Severity.WARNING, "losing CPU"),
        UNOBSERVABLE(Severity.WARNING, "unobservable"),
        AT_LIMIT(Severity.NOTICE, "at its limit"),
        ANOMALOUS(Severity.NOTICE, "anomalous"),
        SUSPECT(Severity.NOTICE, "suspect"),
        RECOVERING(Severity.NOTICE, "recovering"),
        NEW_NORMAL(Severity.NOTICE, "new normal"),
        THROTTLED(Severity.NOTICE, "throttled"),
        BURSTING(Severity.NOTICE, "bursting"),
        MIGRATING(Severity.NOTICE, "migrating"),
        PAUSED(Severity.NOTICE, "paused"),
        WARMING_UP(Severity.OK, "warming up"),
        NORMAL(Severity.OK, "normal"),
        IGNORED(Severity.INACTIVE, "ignored"),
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
