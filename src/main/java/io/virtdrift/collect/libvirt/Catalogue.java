package io.virtdrift.collect.libvirt;

import io.virtdrift.collect.Clocks;
import io.virtdrift.model.Moment;
import io.virtdrift.model.VmInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the list of domains current, and reads a domain's XML again only when there is a reason. */
final class Catalogue {
    private static final Logger LOG = LoggerFactory.getLogger(Catalogue.class);

    private final Pace pace;
    private Map<UUID, Entry> entries = Map.of();
    private long revisions;

    private record Entry(Domain domain, Moment refreshAt) {}

    Catalogue(Pace pace) {
        this.pace = pace;
    }

    /** Returns every domain, by name. One that vanishes while it is being read is left out. */
    List<Domain> refresh(Connection connection, Predicate<UUID> hadEvent) throws CallFailure {
        Map<UUID, Entry> next = new HashMap<>();
        for (StatsRecord state : connection.states()) {
            Entry known = entries.get(state.uuid());
            try {
                next.put(state.uuid(), refresh(connection, state, known, hadEvent.test(state.uuid())));
            } catch (CallFailure failure) {
                LOG.debug("Cannot read domain {}: {}", state.uuid(), failure.getMessage());
                if (!connection.alive()) {
                    throw failure;
                }
                if (known != null && known.domain().info().runId() == state.runId()) {
                    next.put(state.uuid(), new Entry(known.domain(), Clocks.now()));
                }
            }
        }
        entries = next;
        connection.releaseUnused();
        // Two can share a name for a moment, if they trade it between our calls. The later reading is right.
        Map<String, Domain> byName = new TreeMap<>();
        next.values()
                .forEach(entry -> byName.merge(
                        entry.domain().definition().name(),
                        entry.domain(),
                        (one, other) -> one.revision() > other.revision() ? one : other));
        return List.copyOf(byName.values());
    }

    private Entry refresh(Connection connection, StatsRecord record, @Nullable Entry known, boolean hadEvent)
            throws CallFailure {
        Moment now = Clocks.now();
        int state = (int) record.parameters().number("state.state");
        int reason = (int) record.parameters().number("state.reason");
        if (known != null && !hadEvent && now.secondsSince(known.refreshAt()) < 0) {
            VmInfo info = known.domain().info();
            if (info.state() == state && info.reason() == reason && info.runId() == record.runId()) {
                return known;
            }
        }
        DomainXml xml = DomainXml.parse(record.uuid(), connection.xml(record.uuid()))
                .orElseThrow(() -> new CallFailure(0, "its XML is not a domain's"));
        VmInfo info = connection.domain(record.uuid()).info(state, reason, record.runId());
        if (known != null
                && !hadEvent
                && known.domain().xml().equals(xml)
                && known.domain().info().equals(info)) {
            return new Entry(known.domain(), now.plusSeconds(pace.refreshSeconds()));
        }
        revisions++;
        return new Entry(
                new Domain(xml, info, revisions), now.plusSeconds(pace.refreshSeconds() * (1 - Pace.phase(revisions))));
    }
}
