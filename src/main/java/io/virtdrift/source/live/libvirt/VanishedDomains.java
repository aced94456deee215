package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Transient domains that have crashed. Libvirt forgets one as its QEMU ends, which would look like a clean stop. */
final class VanishedDomains {
    /** A list can show that a domain has gone before the event says why. */
    private static final double EVENT_SECONDS = 30;

    private record Departed(Domain domain, Moment at) {}

    private final Map<String, Departed> byName = new HashMap<>();

    /** A domain that takes the UUID or the name of one that has gone replaces it. */
    void listed(List<Domain> before, List<Domain> latest, Moment now) {
        Set<UUID> uuids = latest.stream().map(Domain::uuid).collect(Collectors.toSet());
        before.stream()
                .filter(domain -> domain.info().active() && !uuids.contains(domain.uuid()))
                .forEach(domain -> byName.put(domain.definition().name(), new Departed(domain, now)));
        latest.forEach(domain -> byName.remove(domain.definition().name()));
        byName.values().removeIf(departed -> uuids.contains(departed.domain().uuid()));
    }

    List<VmReading> readings(Crashes crashes, Moment now) {
        byName.values()
                .removeIf(departed -> crashes.of(departed.domain().uuid()) == null
                        && now.secondsSince(departed.at()) > EVENT_SECONDS);
        List<VmReading> crashed = new ArrayList<>();
        for (Departed departed : byName.values()) {
            Domain domain = departed.domain();
            Crash crash = crashes.of(domain.uuid());
            if (crash != null) {
                crashed.add(VmReading.withoutCounters(
                        domain.definition(), domain.info().afterCrash(), new VmEvents(0, Map.of(), crash, true)));
            }
        }
        return crashed;
    }
}
