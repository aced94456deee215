package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Moment;
import io.virtdrift.support.Text;
import io.virtdrift.support.Threads;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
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

    /**
     * While {@code up} is false, {@code domains} is the last list that was read.
     *
     * @param at when it was asked for; null if none has been read
     */
    record Listing(
            boolean up, List<Domain> domains, @Nullable Moment at) {}

    private final String uri;
    private final Supplier<Moment> clock;
    private final DomainCache cache;
    private final DomainEvents events;
    private final double listSeconds;
    private final Moment firstAttemptDeadline;
    private final Thread thread = Threads.named("libvirt-inventory").newThread(this::stayConnected);
    private volatile Listing listing = new Listing(false, List.of(), null);
    private volatile @Nullable Moment listingSince;
    private volatile boolean listWanted;
    private boolean firstAttemptEnded;
    private @Nullable String remedyGiven;

    Inventory(String uri, Schedule schedule, Supplier<Moment> clock, DomainCache cache, DomainEvents events) {
        this.uri = uri;
        this.clock = clock;
        this.cache = cache;
        this.events = events;
        firstAttemptDeadline = clock.get().plusSeconds(MOST_STARTING_SECONDS);
        listSeconds = Math.min(MOST_SECONDS_BETWEEN_LISTS, schedule.refreshSeconds() / 4);
    }

    void start() {
        thread.start();
    }

    Listing listing() {
        return listing;
    }

    /** When the list that is being read was asked for, if one is. It waits for any domain that a hook has locked. */
    @Nullable
    Moment listingSince() {
        return listingSince;
    }

    /** Asks for a new list, whose coming shows that libvirtd answers. */
    void listSoon() {
        listWanted = true;
    }

    /** Whether it is too early to say if libvirt is up. A frozen libvirtd accepts a connection and then says nothing. */
    synchronized boolean starting(Moment now) {
        if (!firstAttemptEnded && now.secondsSince(firstAttemptDeadline) > 0) {
            noteDown(new CallFailure(
                    0,
                    listingSince == null
                            ? "it does not answer"
                            : "it does not list its VMs, as happens while a hook runs"));
        }
        return !firstAttemptEnded;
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
        connection.subscribe(events);
        // Events were missed while we were away, so every domain is read afresh.
        Moment listedAt = list(connection, uuid -> true);
        noteUp();
        while (connection.alive()) {
            if (listWanted
                    || events.anyChanged()
                    || clock.get().secondsSince(listedAt) >= Math.min(cache.retrySeconds(), listSeconds)) {
                listedAt = list(connection, events.takeChanged()::contains);
            }
            Thread.sleep(LEAST_MILLIS_BETWEEN_LISTS);
        }
        throw new CallFailure(0, "the connection was lost");
    }

    private Moment list(Connection connection, Predicate<UUID> hadEvent) throws CallFailure {
        Moment askedAt = clock.get();
        listWanted = false;
        listingSince = askedAt;
        try {
            listing = new Listing(true, cache.refresh(connection, hadEvent), askedAt);
            events.listed(listing.domains());
        } finally {
            listingSince = null;
        }
        return askedAt;
    }

    private synchronized void noteUp() {
        firstAttemptEnded = true;
        remedyGiven = null;
        LOG.info(
                "Connected to {}, read-only; it has {}",
                uri,
                Text.counted(listing.domains().size(), "domain"));
    }

    private synchronized void noteDown(CallFailure failure) {
        firstAttemptEnded = true;
        listing = new Listing(false, listing.domains(), listing.at());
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
