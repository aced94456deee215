package io.virtdrift.collect.libvirt;

import io.virtdrift.collect.kernel.NetworkDevices;
import io.virtdrift.collect.kernel.QemuProcesses;
import io.virtdrift.model.Moment;
import io.virtdrift.model.NetworkReading.Port;
import io.virtdrift.model.PoolReading;
import io.virtdrift.model.PressureReading;
import io.virtdrift.model.VmReading;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Every VM's and pool's latest readings. The sampling loop calls it each second, and it never waits for libvirt. */
public final class LibvirtCollector implements AutoCloseable {
    public record Result(boolean up, List<VmReading> vms, List<PoolReading> pools) {}

    private final Pace pace;
    private final Inventory inventory;
    private final CallPool calls;
    private final PoolPoller pools;
    private final NetworkDevices devices;
    private final @Nullable QemuProcesses processes;
    private final Map<UUID, VmPoller> pollers = new HashMap<>();
    private List<Domain> domains = List.of();
    private long vmsSeen;

    /** Connects in the background. */
    public LibvirtCollector(String uri, Duration sampleInterval, Duration timeout, boolean kernelReadings, Path root) {
        pace = new Pace(sampleInterval.toMillis() / 1e3, timeout.toMillis() / 1e3);
        inventory = new Inventory(uri, pace);
        calls = new CallPool(uri, pace);
        pools = new PoolPoller(pace);
        devices = new NetworkDevices(root);
        processes = kernelReadings && Connection.isLocal(uri) ? new QemuProcesses(root) : null;
        inventory.start();
    }

    /** Connects once and lists the VMs, without their counters. It blocks while libvirtd does. */
    public static List<VmReading> list(String uri) throws CallFailure {
        try (Connection connection = new Connection(uri)) {
            connection.keepAlive();
            return new Catalogue(new Pace(1, 1))
                    .refresh(connection, uuid -> true).stream()
                            .map(LibvirtCollector::withoutCounters)
                            .toList();
        }
    }

    /** Whether the first attempt to connect is still under way. */
    public boolean starting(Moment now) {
        return inventory.starting(now);
    }

    public Result read(Moment now, Map<String, Port> hostPorts) {
        Inventory.Listing listing = inventory.listing();
        if (listing.domains() != domains) {
            domains = listing.domains();
            matchPollers(now);
        }
        List<VmReading> vms = new ArrayList<>(domains.size());
        List<CallPool.Call> due = new ArrayList<>();
        for (Domain domain : domains) {
            VmPoller poller = pollers.get(domain.uuid());
            if (poller != null) {
                poller.observe(now, domain, hostPorts);
                if (listing.up()) {
                    poller.poll(now, inventory::reread).ifPresent(due::add);
                }
                // Without libvirt, only the kernel can vouch that a VM is still there.
                poller.reading(now, listing.up())
                        .filter(reading -> listing.up() || poller.seenByKernel())
                        .ifPresent(vms::add);
            } else if (listing.up()) {
                vms.add(withoutCounters(domain));
            }
        }
        if (listing.up() && pools.poll(now)) {
            due.add(pools);
        }
        calls.submit(due);
        return new Result(listing.up(), vms, listing.up() ? pools.readings(now) : List.of());
    }

    @Override
    public void close() {
        inventory.close();
        calls.close();
        pollers.values().forEach(VmPoller::close);
    }

    /** Gives each run of each active domain a poller of its own. */
    private void matchPollers(Moment now) {
        Map<UUID, VmPoller> earlier = new HashMap<>(pollers);
        pollers.clear();
        Set<UUID> unseen = new HashSet<>();
        for (Domain domain : domains) {
            if (!domain.info().active()) {
                continue;
            }
            VmPoller known = earlier.get(domain.uuid());
            boolean sameRun = known != null
                    && known.domain().info().runId() == domain.info().runId();
            VmPoller poller = known != null && sameRun ? known : new VmPoller(domain, pace, Pace.phase(vmsSeen++), now);
            if (sameRun) {
                earlier.remove(domain.uuid());
            }
            pollers.put(domain.uuid(), poller);
            if (!poller.seenByKernel()) {
                unseen.add(domain.uuid());
            }
        }
        earlier.values().forEach(VmPoller::close);
        if (processes != null && !unseen.isEmpty()) {
            processes
                    .open(unseen)
                    .forEach((uuid, process) ->
                            Objects.requireNonNull(pollers.get(uuid)).attach(new KernelView(process, devices)));
        }
    }

    private static VmReading withoutCounters(Domain domain) {
        return new VmReading(
                domain.definition(), domain.info(), null, null, null, null, PressureReading.UNKNOWN, false);
    }
}
