package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the list of domains current, and reads a domain's XML again only when there is a reason. */
final class DomainCache {
    private static final Logger LOG = LoggerFactory.getLogger(DomainCache.class);
    private static final double MOST_RETRY_SECONDS = 8;

    private final Schedule schedule;
    private final Supplier<Moment> clock;
    private final Supplier<Backends> backendsNow;
    private Map<UUID, Entry> entries = Map.of();
    private @Nullable Backends backends;
    private long revisions;
    private int listsAwaitingXml;

    /** With {@code xmlAwaited}, the XML should have been read again, but the monitor was busy. */
    private record Entry(Domain domain, Moment refreshAt, boolean xmlAwaited) {
        boolean isSameRun(StatsRecord listed) {
            return domain.info().runId() == listed.runId();
        }
    }

    DomainCache(Schedule schedule, Supplier<Moment> clock, Supplier<Backends> backendsNow) {
        this.schedule = schedule;
        this.clock = clock;
        this.backendsNow = backendsNow;
    }

    /**
     * Returns every domain, by name. One that vanishes while it is being read is left out. The list comes first even for
     * one domain's event: looking up a domain that a hook has locked would hold libvirtd's whole list, and listing does not.
     */
    List<Domain> refresh(DomainDriver driver, Predicate<UUID> hadEvent) throws CallFailure {
        Map<UUID, Entry> next = new HashMap<>();
        backends = null;
        for (StatsRecord state : driver.states()) {
            Entry known = entries.get(state.uuid());
            try {
                next.put(state.uuid(), refresh(driver, state, known, hadEvent.test(state.uuid())));
            } catch (CallFailure failure) {
                LOG.debug("Cannot read domain {}: {}", state.uuid(), failure.getMessage());
                if (!driver.alive()) {
                    throw failure;
                }
                if (known != null && known.isSameRun(state)) {
                    next.put(state.uuid(), new Entry(known.domain(), clock.get(), known.xmlAwaited()));
                }
            }
        }
        entries = next;
        listsAwaitingXml = next.values().stream().anyMatch(Entry::xmlAwaited) ? listsAwaitingXml + 1 : 0;
        driver.releaseUnused();
        // Two can share a name for a moment, if they trade it between our calls. The later reading is right.
        Map<String, Domain> byName = new TreeMap<>();
        next.values()
                .forEach(entry -> byName.merge(
                        entry.domain().definition().name(),
                        entry.domain(),
                        (one, other) -> one.revision() > other.revision() ? one : other));
        return List.copyOf(byName.values());
    }

    /** How soon to list again for XML that a busy monitor held back; infinite if there is none. */
    double retrySeconds() {
        return listsAwaitingXml == 0
                ? Double.POSITIVE_INFINITY
                : Math.min(MOST_RETRY_SECONDS, Math.pow(2, listsAwaitingXml - 1));
    }

    private Entry refresh(DomainDriver driver, StatsRecord record, @Nullable Entry known, boolean hadEvent)
            throws CallFailure {
        Moment now = clock.get();
        int state = (int) record.parameters().number("state.state");
        int reason = (int) record.parameters().number("state.reason");
        Domain before = known != null && known.isSameRun(record) ? known.domain() : null;
        boolean sameState = before != null
                && before.info().state() == state
                && before.info().reason() == reason;
        boolean noNews = known != null && sameState && !hadEvent && !known.xmlAwaited();
        if (known != null && noNews && now.secondsSince(known.refreshAt()) < 0) {
            return known;
        }
        Monitor handle = driver.domain(record.uuid());
        // From libvirt 11.0 on, the XML waits up to 30 s for a busy monitor, and would hold up the whole list.
        if (before != null && before.info().active() && handle.busy()) {
            return new Entry(withInfo(before, handle.info(state, reason, record.runId())), now, true);
        }
        String text = handle.xml();
        long fingerprint = Domain.fingerprintOf(text);
        // The sizes are in the XML too, so the same text means that nothing has changed.
        if (before != null && noNews && before.fingerprint() == fingerprint) {
            return new Entry(before, now.plusSeconds(schedule.refreshSeconds()), false);
        }
        if (backends == null) {
            backends = backendsNow.get();
        }
        DomainXml xml = DomainXml.parse(record.uuid(), text, backends)
                .orElseThrow(() -> new CallFailure(0, "its XML is not a domain's"));
        revisions++;
        return new Entry(
                new Domain(xml, fingerprint, handle.info(state, reason, record.runId()), revisions),
                now.plusSeconds(schedule.refreshSeconds() * (1 - Schedule.phase(revisions))),
                false);
    }

    private Domain withInfo(Domain known, VmInfo info) {
        return info.equals(known.info()) ? known : new Domain(known.xml(), known.fingerprint(), info, ++revisions);
    }
}
