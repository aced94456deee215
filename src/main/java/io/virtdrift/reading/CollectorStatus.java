package io.virtdrift.reading;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one collector is doing.
 *
 * @param success false while it fails or is late
 * @param succeededAt when it last brought current figures; null if it never has
 * @param problem what that costs and what to do, as a sentence; empty if an operator need not hear of it
 */
public record CollectorStatus(
        String name, boolean success, @Nullable Moment succeededAt, String problem) {
    /** The list of VMs, with their states. */
    public static final String DOMAINS = "domains";

    /** Drops the {@code problem} while there is none. */
    public CollectorStatus {
        problem = success ? "" : problem;
    }

    public static boolean listIsCurrent(List<CollectorStatus> collectors) {
        return collectors.stream()
                .allMatch(status -> status.success() || !status.name().equals(DOMAINS));
    }
}
