package io.virtdrift.source.live.libvirt;

import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.libvirt.Connect;
import org.libvirt.LibvirtException;
import org.libvirt.StoragePool;
import org.libvirt.StoragePoolInfo;
import org.libvirt.jna.Libvirt;

/** A read-only connection to libvirt, for one thread at a time. It is the only way that this program reaches libvirt. */
final class Connection implements DomainDriver, StorageDriver, AutoCloseable {
    private static final int KEEPALIVE_SECONDS = 3;
    private static final int KEEPALIVES_MISSED = 3;
    private static final int POOL_INACCESSIBLE = 4;

    /** From 11.9.0 on, libvirt sends {@code query-named-block-nodes} for every request of disk counters. */
    private static final long FIRST_VERSION_THAT_TOUCHES_STORAGE = 11_009_000;

    private final ReadOnly connect;
    private final Map<UUID, DomainHandle> domains = new HashMap<>();
    private final Set<UUID> recentlyUsed = new HashSet<>();
    private final List<Integer> subscriptions = new ArrayList<>();
    private long daemonVersion;

    private static final class ReadOnly extends Connect {
        ReadOnly(String uri) throws LibvirtException {
            super(uri, true);
        }

        org.libvirt.jna.ConnectionPointer pointer() {
            return vcp;
        }
    }

    private interface Call<T> {
        T call() throws LibvirtException;
    }

    Connection(String uri) throws CallFailure {
        Library.load();
        connect = attempt(() -> new ReadOnly(uri));
    }

    /** Whether the URI names the system daemon on this machine, whose VMs the kernel can see too. */
    static boolean isLocal(String uri) {
        return uri.matches("qemu(\\+unix)?:///system.*");
    }

    /** Makes the connection fail when the daemon falls silent. Drivers that need no daemon refuse, which is fine. */
    void keepAlive() {
        Libvirt.INSTANCE.virConnectSetKeepAlive(connect.pointer(), KEEPALIVE_SECONDS, KEEPALIVES_MISSED);
    }

    @Override
    public boolean alive() {
        return Libvirt.INSTANCE.virConnectIsAlive(connect.pointer()) == 1;
    }

    void subscribe(DomainEvents events) {
        events.callbacks().forEach((event, callback) -> {
            int subscription = Libvirt.INSTANCE.virConnectDomainEventRegisterAny(
                    connect.pointer(), null, event, callback, null, null);
            if (subscription >= 0) {
                subscriptions.add(subscription);
            }
        });
    }

    @Override
    public List<StatsRecord> states() throws CallFailure {
        long[] records = new long[1];
        int count = NativeCalls.check(NativeCalls.virConnectGetAllDomainStats(
                connect.pointer().getPointer(), Statistics.STATE, records, StatsRecord.NO_WAIT));
        return StatsRecord.takeAll(records[0], count);
    }

    /** The version is asked for once, since an upgrade of the daemon ends the connection. */
    boolean countersTouchStorage() throws CallFailure {
        if (daemonVersion == 0) {
            daemonVersion = attempt(connect::getLibVersion);
        }
        return daemonVersion >= FIRST_VERSION_THAT_TOUCHES_STORAGE;
    }

    @Override
    public Monitor domain(UUID uuid) throws CallFailure {
        DomainHandle handle = domains.get(uuid);
        if (handle == null) {
            boolean countersTouchStorage = countersTouchStorage();
            byte[] bytes = ByteBuffer.allocate(16)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array();
            Pointer domain = NativeCalls.virDomainLookupByUUID(connect.pointer().getPointer(), bytes);
            if (domain == null) {
                throw CallFailure.last();
            }
            handle = new DomainHandle(domain, countersTouchStorage);
            domains.put(uuid, handle);
        }
        recentlyUsed.add(uuid);
        return handle;
    }

    @Override
    public void releaseUnused() {
        for (Iterator<Map.Entry<UUID, DomainHandle>> all = domains.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<UUID, DomainHandle> entry = all.next();
            if (!recentlyUsed.contains(entry.getKey())) {
                entry.getValue().close();
                all.remove();
            }
        }
        recentlyUsed.clear();
    }

    @Override
    public Set<String> poolNames() throws CallFailure {
        Set<String> names = new TreeSet<>(List.of(attempt(connect::listStoragePools)));
        names.addAll(List.of(attempt(connect::listDefinedStoragePools)));
        return names;
    }

    @SuppressWarnings("EnumOrdinal") // The enum mirrors virStoragePoolState.
    @Override
    public Pool pool(String name) throws CallFailure {
        return attempt(() -> {
            StoragePool pool = connect.storagePoolLookupByName(name);
            try {
                StoragePoolInfo info = pool.getInfo();
                // libvirt-java has no name for the last state, and leaves the field null.
                int state = info.state == null ? POOL_INACCESSIBLE : info.state.ordinal();
                return new Pool(pool.getXMLDesc(0), state, info.capacity, info.allocation, info.available);
            } finally {
                pool.free();
            }
        });
    }

    /** Subscriptions and handles each hold a reference to the connection, which would otherwise leak. */
    @Override
    public void close() {
        subscriptions.forEach(
                subscription -> Libvirt.INSTANCE.virConnectDomainEventDeregisterAny(connect.pointer(), subscription));
        domains.values().forEach(DomainHandle::close);
        try {
            connect.close();
        } catch (LibvirtException alreadyDead) {
            // Its memory is freed all the same.
        }
    }

    private static <T> T attempt(Call<T> call) throws CallFailure {
        try {
            return call.call();
        } catch (LibvirtException failure) {
            throw CallFailure.of(failure);
        }
    }
}
