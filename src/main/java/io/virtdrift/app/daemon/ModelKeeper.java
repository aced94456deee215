package io.virtdrift.app.daemon;

import io.virtdrift.anomaly.DetectorState;
import io.virtdrift.app.settings.Settings;
import io.virtdrift.collect.Threads;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.ModelMemory;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Report;
import io.virtdrift.model.VmReport;
import io.virtdrift.store.ModelStore;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes models on a thread of its own, so that a slow or full disk never holds up sampling. */
final class ModelKeeper implements ModelMemory, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ModelKeeper.class);
    private static final double SECONDS_BETWEEN_EXPIRIES = 3600;
    private static final int RETRY_SECONDS = 30;
    private static final int MOST_CLOSING_SECONDS = 60;

    private final ModelStore store;
    private final Settings.State settings;
    private final Map<UUID, DetectorState> unsaved = new ConcurrentHashMap<>();
    private final ScheduledExecutorService writer =
            Executors.newSingleThreadScheduledExecutor(Threads.named("model-writer"));
    private final AtomicLong failures = new AtomicLong();
    private volatile boolean failing;
    private @Nullable Moment lastExpiryAt;

    ModelKeeper(Settings.State settings) {
        this.settings = settings;
        store = ModelStore.open(settings.dir());
        var unused = writer.scheduleWithFixedDelay(this::writeAll, RETRY_SECONDS, RETRY_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public Optional<DetectorState> recall(UUID uuid) {
        return Optional.ofNullable(unsaved.get(uuid)).or(() -> store.load(uuid));
    }

    @Override
    public void keep(UUID uuid, Supplier<DetectorState> state) {
        unsaved.put(uuid, state.get());
        if (!failing) {
            writer.execute(() -> write(uuid));
        }
    }

    /** Only libvirt's own list proves that a VM has left. One that is merely shut off keeps its model. */
    void expireDeparted(Report report) {
        if (report.listIsCurrent()
                && (lastExpiryAt == null || report.at().secondsSince(lastExpiryAt) >= SECONDS_BETWEEN_EXPIRIES)) {
            lastExpiryAt = report.at();
            Set<UUID> present = Stream.concat(
                            Stream.of(Engine.HOST), report.vms().stream().map(VmReport::uuid))
                    .collect(Collectors.toSet());
            // A disk that stays full must not make the models of departed VMs pile up in memory.
            if (failing) {
                unsaved.keySet().retainAll(present);
            }
            writer.execute(() -> store.expire(
                    present,
                    settings.retention(),
                    Instant.ofEpochMilli(report.at().epochMillis())));
        }
    }

    boolean failing() {
        return failing;
    }

    long failures() {
        return failures.get();
    }

    long damaged() {
        return store.damaged();
    }

    @Override
    public void close() {
        writer.execute(this::writeAll);
        writer.shutdown();
        try {
            if (!writer.awaitTermination(MOST_CLOSING_SECONDS, TimeUnit.SECONDS) || !unsaved.isEmpty()) {
                LOG.error("Stopping with {} models unsaved; their earlier files stand", unsaved.size());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        store.close();
    }

    private void writeAll() {
        unsaved.keySet().forEach(this::write);
        if (failing && unsaved.isEmpty()) {
            failing = false;
            LOG.info("Models are being saved again");
        }
    }

    private void write(UUID uuid) {
        DetectorState state = unsaved.get(uuid);
        if (state == null) {
            return;
        }
        try {
            store.save(uuid, state);
            unsaved.remove(uuid, state);
        } catch (IOException failure) {
            failures.incrementAndGet();
            if (!failing) {
                LOG.error(
                        "Cannot save models in {} ({}); scoring goes on. Free some space there, or correct its permissions",
                        settings.dir(),
                        failure.toString());
            }
            failing = true;
        }
    }
}
