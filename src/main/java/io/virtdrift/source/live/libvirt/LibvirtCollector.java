package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmReading;
import io.virtdrift.source.live.kernel.HostStorage;
import io.virtdrift.source.live.kernel.NetworkDevices;
import io.virtdrift.source.live.kernel.QemuProcesses;
import io.virtdrift.support.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every VM's and pool's latest readings. The sampling loop calls it each second, and it never waits for libvirt. */
public final class LibvirtCollector implements AutoCloseable {
    public record Result(boolean up, List<VmReading> vms, List<PoolReading> pools, List<CollectorStatus> collectors) {}

    /** What one look at libvirt shows. The VMs have no counters or backends. */
    public record Glance(List<VmReading> vms, boolean countersTouchStorage) {}

    private final Schedule schedule;
    private final Supplier<Moment> clock;
    private final boolean riskDiskStalls;
    private final DomainEvents events;
    private final Inventory inventory;
    private final CallPool calls;
    private final PoolPoller pools;
    private final ExecutorService folderThreads = Executors.newCachedThreadPool(Threads.named("pool-space"));
    private final NetworkDevices devices;
    private final @Nullable QemuProcesses processes;
    private final Map<UUID, VmPoller> pollers = new HashMap<>();
    private final VanishedDomains vanished = new VanishedDomains();
    private List<Domain> domains = List.of();
    private Map<String, PoolXml> poolsListedWith = Map.of();
    private @Nullable Moment listAwaited;
    private Deadline listDeadline;
    private @Nullable Moment vmsAnsweredAt;
    private long vmsSeen;

    /** Connects in the background. {@code root} holds {@code proc}, {@code sys} and {@code run}. */
    public LibvirtCollector(LibvirtOptions options, Path root, Supplier<Moment> clock) {
        this.clock = clock;
        riskDiskStalls = options.riskDiskStalls();
        String uri = options.uri();
        boolean local = Connection.isLocal(uri);
        schedule = new Schedule(
                options.sampleInterval().toMillis() / 1e3, options.timeout().toMillis() / 1e3);
        pools = new PoolPoller(
                schedule,
                clock,
                () -> new FolderSpace(
                        folder -> local ? FolderSpace.measure(root, folder, clock) : Optional.empty(), folderThreads));
        events = new DomainEvents(clock);
        DomainCache cache = new DomainCache(
                schedule,
                clock,
                () -> new Backends(
                        local ? new HostStorage(root)::backendOf : path -> Backend.UNKNOWN, pools.definitions()));
        inventory = new Inventory(uri, schedule, clock, cache, events);
        listDeadline = new Deadline(schedule.timeoutSeconds());
        calls = new CallPool(uri, schedule, clock);
        devices = new NetworkDevices(root);
        processes = options.kernelReadings() && local ? new QemuProcesses(root) : null;
        inventory.start();
    }

    /** Connects once. It blocks while libvirtd does. */
    public static Glance glance(String uri, Supplier<Moment> clock) throws CallFailure {
        try (Connection connection = new Connection(uri)) {
            connection.keepAlive();
            List<VmReading> vms = new DomainCache(
                            new Schedule(1, 1), clock, () -> new Backends(path -> Backend.UNKNOWN, Map.of()))
                    .refresh(connection, uuid -> true).stream()
                            .map(domain -> VmReading.withoutCounters(domain.definition(), domain.info()))
                            .toList();
            return new Glance(vms, connection.countersTouchStorage());
        }
    }

    /** Whether the first attempt to connect is still under way. */
    public boolean starting(Moment now) {
        return inventory.starting(now);
    }

    public Result read(Moment now, Map<String, Port> hostPorts) {
        Inventory.Listing listing = inventory.listing();
        boolean up = listing.up();
        boolean listLate = listIsLate(now);
        if (listing.domains() != domains) {
            vanished.listed(domains, listing.domains(), now);
            domains = listing.domains();
            matchPollers(now);
        }
        List<VmReading> vms = new ArrayList<>(domains.size());
        List<CallPool.Call> due = new ArrayList<>();
        for (Domain domain : domains) {
            VmPoller poller = pollers.get(domain.uuid());
            if (poller != null) {
                poller.observe(now, domain, hostPorts, listing.at());
                // A VM whose state has changed may be the one that is locked, or be migrating in.
                boolean stateKnown = up && !(listLate && events.changedState(domain.uuid()));
                if (up && !events.changedState(domain.uuid())) {
                    poller.poll(now, events::change).ifPresent(due::add);
                }
                if (poller.wantsList()) {
                    inventory.listSoon();
                }
                // Without libvirt, only the kernel can vouch that a VM is still there.
                if (up ? !poller.ended() : poller.seenByKernel()) {
                    vms.add(poller.reading(stateKnown, events.of(domain)));
                }
            } else if (up || !domain.info().active()) {
                vms.add(VmReading.withoutCounters(domain.definition(), domain.info(), events.of(domain)));
            }
        }
        vms.addAll(vanished.readings(events.crashes(), now));
        List<PoolReading> poolReadings = readPools(now, up, due);
        calls.submit(due);
        return new Result(
                up,
                vms,
                poolReadings,
                List.of(listStatus(listing, listLate), vmsStatus(now, up, vms), pools.status(now, up, poolReadings)));
    }

    @Override
    public void close() {
        inventory.close();
        calls.close();
        folderThreads.shutdown();
        pollers.values().forEach(VmPoller::close);
    }

    private boolean listIsLate(Moment now) {
        Moment since = inventory.listingSince();
        if (!Objects.equals(since, listAwaited)) {
            listAwaited = since;
            listDeadline = new Deadline(schedule.timeoutSeconds());
        }
        if (since != null) {
            listDeadline.tick(now, false, false, null);
        }
        return listDeadline.silence() != Silence.NONE;
    }

    /** While libvirt is down, that says all. */
    private static CollectorStatus listStatus(Inventory.Listing listing, boolean late) {
        return new CollectorStatus(
                CollectorStatus.DOMAINS,
                listing.up() && !late,
                listing.at(),
                listing.up()
                        ? "libvirt is slow to list its VMs, so their states may be old and new VMs missing. Look for a slow hook in /etc/libvirt/hooks."
                        : "");
    }

    /** A VM whose own QEMU is silent says so itself. */
    private CollectorStatus vmsStatus(Moment now, boolean up, List<VmReading> vms) {
        boolean success = up;
        for (VmReading vm : vms) {
            success &= vm.silence() != Silence.LIBVIRT;
        }
        vmsAnsweredAt = success ? now : vmsAnsweredAt;
        return new CollectorStatus(
                "vms",
                success,
                vmsAnsweredAt,
                up
                        ? "libvirt is slow to answer for some VMs, which are not scored meanwhile. Check libvirtd's load and its log."
                        : "");
    }

    private List<PoolReading> readPools(Moment now, boolean up, List<CallPool.Call> due) {
        if (!up) {
            pools.forgetFailures();
            return List.of();
        }
        if (pools.poll(now)) {
            due.add(pools);
        }
        Map<String, PoolXml> definitions = pools.definitions();
        if (!definitions.equals(poolsListedWith)) {
            poolsListedWith = definitions;
            // A volume's backend is its pool's.
            domains.stream()
                    .filter(domain -> domain.definition().disks().stream()
                            .anyMatch(disk -> disk.type().equals("volume")))
                    .map(Domain::uuid)
                    .forEach(events::change);
        }
        return pools.readings(now);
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
            // A libvirtd that has restarted gives out old IDs again.
            boolean sameRun = known != null
                    && known.domain().info().runId() == domain.info().runId()
                    && !known.ended();
            VmPoller poller = known != null && sameRun
                    ? known
                    : new VmPoller(
                            domain, schedule, new DiskReader(riskDiskStalls, events::change), vmsSeen++, clock, now);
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
}
