package io.virtdrift.collect.libvirt;

import io.virtdrift.collect.Clocks;
import io.virtdrift.collect.Threads;
import io.virtdrift.model.Moment;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stays connected to libvirt on a thread of its own, and publishes which domains there are. */
final class Inventory implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Inventory.class);
    private static final long MOST_RETRY_MILLIS = 8000;

    /** Events come in bunches, and some VMs never stop sending them. */
    private static final long LEAST_MILLIS_BETWEEN_LISTS = 500;

    /** The list is read this often even without an event. */
    private static final double MOST_SECONDS_BETWEEN_LISTS = 60;

    /** At boot, libvirtd may itself be starting. */
    private static final double MOST_STARTING_SECONDS = 20;

    /** While {@code up} is false, {@code domains} is the last list that was read. */
    record Listing(boolean up, List<Domain> domains) {}

    private final String uri;
    private final Catalogue catalogue;
    private final double listSeconds;
    private final Moment firstAttemptDeadline;
    private final Set<UUID> changed = ConcurrentHashMap.newKeySet();
    private final Connection.DomainEvent listener = (connection, domain) -> changed.add(NativeCalls.uuidOf(domain));
    private final Thread thread = Threads.named("libvirt-inventory").newThread(this::stayConnected);
    private volatile Listing listing = new Listing(false, List.of());
    private boolean firstAttemptEnded;
    private @Nullable String remedyGiven;

    Inventory(String uri, Pace pace) {
        this.uri = uri;
        catalogue = new Catalogue(pace);
        firstAttemptDeadline = Clocks.now().plusSeconds(MOST_STARTING_SECONDS);
        listSeconds = Math.min(MOST_SECONDS_BETWEEN_LISTS, pace.refreshSeconds() / 4);
    }

    void start() {
        thread.start();
    }

    Listing listing() {
        return listing;
    }

    /** Whether it is too early to say if libvirt is up. A frozen libvirtd accepts a connection and then says nothing. */
    synchronized boolean starting(Moment now) {
        if (!firstAttemptEnded && now.secondsSince(firstAttemptDeadline) > 0) {
            noteDown(new CallFailure(0, "it does not answer"));
        }
        return !firstAttemptEnded;
    }

    /** For a change that libvirt sends no event for. */
    void reread(UUID domain) {
        changed.add(domain);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void stayConnected() {
        long retryMillis = LEAST_MILLIS_BETWEEN_LISTS;
        try {
            while (true) {
                try (Connection connection = new Connection(uri)) {
                    follow(connection);
                } catch (CallFailure failure) {
                    retryMillis =
                            listing.up() ? LEAST_MILLIS_BETWEEN_LISTS : Math.min(MOST_RETRY_MILLIS, 2 * retryMillis);
                    noteDown(failure);
                } catch (RuntimeException bug) {
                    retryMillis = MOST_RETRY_MILLIS;
                    noteDown(new CallFailure(0, bug.toString()));
                }
                Thread.sleep(retryMillis);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void follow(Connection connection) throws CallFailure, InterruptedException {
        connection.keepAlive();
        connection.subscribe(listener);
        // Events were missed while we were away, so every domain is read afresh.
        noteUp(catalogue.refresh(connection, uuid -> true));
        Moment listedAt = Clocks.now();
        while (connection.alive()) {
            if (!changed.isEmpty() || Clocks.now().secondsSince(listedAt) >= listSeconds) {
                Set<UUID> taken = Set.copyOf(changed);
                changed.removeAll(taken);
                listing = new Listing(true, catalogue.refresh(connection, taken::contains));
                listedAt = Clocks.now();
            }
            Thread.sleep(LEAST_MILLIS_BETWEEN_LISTS);
        }
        throw new CallFailure(0, "the connection was lost");
    }

    private synchronized void noteUp(List<Domain> domains) {
        listing = new Listing(true, domains);
        firstAttemptEnded = true;
        remedyGiven = null;
        LOG.info("Connected to {}, read-only; it has {} domains", uri, domains.size());
    }

    private synchronized void noteDown(CallFailure failure) {
        firstAttemptEnded = true;
        listing = new Listing(false, listing.domains());
        if (!failure.remedy().equals(remedyGiven)) {
            remedyGiven = failure.remedy();
            LOG.warn(
                    "Cannot read VMs from {}: {}. To fix it, {}. The host is still watched, and we keep trying",
                    uri,
                    failure.getMessage(),
                    remedyGiven);
        }
    }
}
