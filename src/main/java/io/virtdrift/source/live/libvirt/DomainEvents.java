package io.virtdrift.source.live.libvirt;

import com.sun.jna.Pointer;
import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmEvents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.libvirt.jna.Libvirt;

/** Takes libvirt's events on its event thread, and keeps what they say. It must stay reachable for good: a late event must not find its callbacks collected. */
final class DomainEvents {
    /**
     * By {@code virDomainEventID}: block job, disk change, tray, wake-up, suspend, balloon, device removed, tunable, device
     * added, migration iteration, job completed and metadata.
     */
    private static final List<Integer> CHANGES = List.of(8, 9, 10, 11, 12, 13, 15, 17, 19, 20, 21, 23);

    private static final int LIFECYCLE = 0;
    private static final int REBOOT = 1;
    private static final int IO_ERROR_REASON = 6;

    /** Firmware resets the machine once more on its way up. */
    private static final double ONE_REBOOT_SECONDS = 5;

    /** Every domain event starts with these two arguments, and C lets a callback ignore the rest. */
    public interface Plain extends Libvirt.VirDomainEventCallback {
        void happened(Pointer connection, Pointer domain);
    }

    public interface Lifecycle extends Libvirt.VirDomainEventCallback {
        void happened(Pointer connection, Pointer domain, int event, int detail);
    }

    public interface IoError extends Libvirt.VirDomainEventCallback {
        void happened(
                Pointer connection,
                Pointer domain,
                Pointer path,
                @Nullable String alias,
                int action,
                @Nullable String reason);
    }

    private record Counts(
            int runId, long reboots, @Nullable Moment rebootedAt, Map<String, VmEvents.DiskErrors> errorsByAlias) {}

    private final Supplier<Moment> clock;
    private final Set<UUID> changed = ConcurrentHashMap.newKeySet();
    private final Set<UUID> changedState = ConcurrentHashMap.newKeySet();
    private final Map<UUID, Counts> counts = new ConcurrentHashMap<>();
    private final Crashes crashes = new Crashes();
    private final Map<Integer, Libvirt.VirDomainEventCallback> callbacks = new HashMap<>();

    DomainEvents(Supplier<Moment> clock) {
        this.clock = clock;
        Plain change = (connection, domain) -> changed.add(NativeCalls.uuidOf(domain));
        CHANGES.forEach(event -> callbacks.put(event, change));
        callbacks.put(LIFECYCLE, (Lifecycle) (connection, domain, event, detail) -> {
            crashes.lifecycle(NativeCalls.uuidOf(domain), event, detail, clock.get());
            changedState.add(NativeCalls.uuidOf(domain));
            change.happened(connection, domain);
        });
        callbacks.put(REBOOT, (Plain) (connection, domain) -> {
            crashes.rebooted(NativeCalls.uuidOf(domain));
            update(domain, this::rebooted);
        });
        callbacks.put(IO_ERROR_REASON, (IoError) (connection, domain, path, alias, action, reason) ->
                update(domain, before -> failed(before, String.valueOf(alias), "enospc".equals(reason))));
    }

    /** By {@code virDomainEventID}. */
    Map<Integer, Libvirt.VirDomainEventCallback> callbacks() {
        return callbacks;
    }

    /** For a change that libvirt sends no event for. */
    void change(UUID domain) {
        changed.add(domain);
    }

    boolean anyChanged() {
        return !changed.isEmpty();
    }

    /** The domains that have changed since the last call. */
    Set<UUID> takeChanged() {
        Set<UUID> taken = Set.copyOf(changed);
        changed.removeAll(taken);
        return taken;
    }

    /** Whether it has started, stopped or paused since it was last listed. */
    boolean changedState(UUID domain) {
        return changedState.contains(domain);
    }

    /** Forgets what this list makes needless. */
    void listed(List<Domain> domains) {
        changedState.retainAll(changed);
        crashes.expire(clock.get());
        Set<UUID> active = domains.stream()
                .filter(domain -> domain.info().active())
                .map(Domain::uuid)
                .collect(Collectors.toSet());
        counts.keySet().removeIf(uuid -> !active.contains(uuid) && !changed.contains(uuid));
    }

    Crashes crashes() {
        return crashes;
    }

    VmEvents of(Domain domain) {
        Crash crash = crashes.of(domain.uuid());
        Counts known = counts.get(domain.uuid());
        if (known == null || known.runId() != domain.info().runId()) {
            return crash == null ? VmEvents.NONE : new VmEvents(0, Map.of(), crash, false);
        }
        Map<String, VmEvents.DiskErrors> errors = new HashMap<>();
        known.errorsByAlias()
                .forEach((alias, failed) ->
                        errors.merge(domain.xml().drives().getOrDefault(alias, ""), failed, VmEvents.DiskErrors::plus));
        return new VmEvents(known.reboots(), errors, crash, false);
    }

    private void update(Pointer domain, UnaryOperator<Counts> change) {
        int runId = NativeCalls.virDomainGetID(domain);
        counts.compute(
                NativeCalls.uuidOf(domain),
                (uuid, before) -> change.apply(
                        before == null || before.runId() != runId ? new Counts(runId, 0, null, Map.of()) : before));
    }

    private Counts rebooted(Counts before) {
        Moment now = clock.get();
        return before.rebootedAt() != null && now.secondsSince(before.rebootedAt()) < ONE_REBOOT_SECONDS
                ? before
                : new Counts(before.runId(), before.reboots() + 1, now, before.errorsByAlias());
    }

    private static Counts failed(Counts before, String alias, boolean noSpace) {
        Map<String, VmEvents.DiskErrors> errors = new HashMap<>(before.errorsByAlias());
        errors.merge(alias, new VmEvents.DiskErrors(noSpace ? 1 : 0, noSpace ? 0 : 1), VmEvents.DiskErrors::plus);
        return new Counts(before.runId(), before.reboots(), before.rebootedAt(), errors);
    }
}
