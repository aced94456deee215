package io.virtdrift.reading;

import java.util.List;

/**
 * A domain's state and size.
 *
 * @param state libvirt's {@code virDomainState}, 0 to 7
 * @param reason libvirt's reason code, whose meaning depends on the state
 * @param runId changes each time the VM is started afresh, which resets its counters; negative while it is inactive
 */
public record VmInfo(int state, int reason, int runId, long maximumMemoryBytes, long memoryBytes, int vcpus) {
    public static final int RUNNING = 1;
    public static final int PAUSED = 3;
    public static final int SHUT_OFF = 5;
    private static final int CRASHED = 6;

    /** The reason of a VM that is shut off because it crashed. */
    private static final int SHUT_OFF_BY_CRASH = 3;

    /** The reason of a running VM that came by live migration. */
    public static final int MIGRATED = 2;

    private static final List<String> STATES =
            List.of("unknown", "running", "blocked", "paused", "shutting_down", "shut_off", "crashed", "suspended");
    private static final List<List<String>> REASONS = List.of(
            List.of(),
            List.of(
                    "unknown",
                    "booted",
                    "migrated",
                    "restored",
                    "from_snapshot",
                    "unpaused",
                    "migration_canceled",
                    "save_canceled",
                    "wakeup",
                    "crashed",
                    "post_copy",
                    "post_copy_failed"),
            List.of(),
            List.of(
                    "unknown",
                    "user",
                    "migration",
                    "save",
                    "dump",
                    "io_error",
                    "watchdog",
                    "from_snapshot",
                    "shutting_down",
                    "snapshot",
                    "crashed",
                    "starting_up",
                    "post_copy",
                    "post_copy_failed",
                    "api_error"),
            List.of("unknown", "user"),
            List.of(
                    "unknown",
                    "shutdown",
                    "destroyed",
                    "crashed",
                    "migrated",
                    "saved",
                    "failed",
                    "from_snapshot",
                    "daemon"),
            List.of("unknown", "panicked"),
            List.of());

    /** Whether it has a QEMU process. */
    public boolean active() {
        return runId >= 0;
    }

    /** Whether its state is a step of a migration, on either host. */
    public boolean migrating() {
        return reasonName().equals("migration") || reasonName().startsWith("post_copy");
    }

    /** Whether libvirt says that it is off, or held still, because it crashed. */
    public boolean crashed() {
        return state == CRASHED
                || (state == SHUT_OFF && reason == SHUT_OFF_BY_CRASH)
                || (state == PAUSED && List.of("crashed", "watchdog").contains(reasonName()));
    }

    /** What libvirt would say of it after a crash. */
    public VmInfo afterCrash() {
        return new VmInfo(SHUT_OFF, SHUT_OFF_BY_CRASH, -1, maximumMemoryBytes, memoryBytes, vcpus);
    }

    public String stateName() {
        return nameAt(STATES, state);
    }

    public String reasonName() {
        return nameAt(state >= 0 && state < REASONS.size() ? REASONS.get(state) : List.of(), reason);
    }

    private static String nameAt(List<String> names, int code) {
        return code >= 0 && code < names.size() ? names.get(code) : "unknown";
    }
}
