package io.virtdrift.state;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.engine.Memory;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's memory, on disk. All reading and writing is done off the sampling loop, which alone calls this. */
public final class StateKeeper implements Memory {
    private static final Logger LOG = LoggerFactory.getLogger(StateKeeper.class);
    private static final double SECONDS_BETWEEN_EXPIRIES = 3600;
    private static final double SECONDS_BETWEEN_RETRIES = 5;
    private static final double OPENING_SECONDS = 2;

    /**
     * In each second, the loop gives new VMs' models this long in all to arrive. Without that, each would show as warming
     * up for a tick.
     */
    private static final double RECALL_SECONDS = 0.5;

    private final StateFolder folder;
    private final ModelStore models;
    private final Journal journal;
    private final Duration retention;
    private final Supplier<Moment> clock;
    private final DiskQueue reads;
    private final DiskQueue writes;
    private final Map<UUID, CompletableFuture<Recall>> recalls = new HashMap<>();

    /** What a model's file is about to hold, or not to hold. */
    private final Map<UUID, Recall> unsaved = new ConcurrentHashMap<>();

    private final Queue<Episode> recalledEpisodes = new ConcurrentLinkedQueue<>();
    private final Queue<Map.Entry<UUID, Marks>> recalledMarks = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> journalTried = new CompletableFuture<>();
    private AgentStatus.State status = AgentStatus.State.SOUND;
    private @Nullable Moment expiredAt;
    private @Nullable Moment recallsBeganAt;
    private Moment retriedAt;
    private int claims = 1;

    private StateKeeper(Path dir, Duration retention, Supplier<Moment> clock) {
        this.retention = retention;
        this.clock = clock;
        folder = new StateFolder(dir);
        models = new ModelStore(folder);
        journal = new Journal(folder);
        reads = new DiskQueue("state-reader", 2, clock);
        writes = new DiskQueue("state-writer", 3, clock);
        retriedAt = clock.get();
    }

    /**
     * A folder that is read-only, full or hung costs only what is kept in it, and is tried again.
     *
     * @throws BadInputException if another daemon has the folder, or a file is in its place
     */
    public static StateKeeper open(Path dir, Duration retention, Supplier<Moment> clock) {
        StateKeeper keeper = new StateKeeper(dir, retention, clock);
        CompletableFuture<String> refusal = new CompletableFuture<>();
        keeper.writes.submit("folder", () -> {
            try {
                keeper.folder.claim();
            } catch (StateFolder.TakenException taken) {
                refusal.complete(taken.getMessage() + "; stop it, or give this one its own with --state.dir");
                throw taken;
            } finally {
                refusal.complete(
                        Files.isRegularFile(dir)
                                ? "cannot use the state folder " + dir
                                        + " (it is not a folder); set state.dir to a folder that this user may write to"
                                : "");
            }
        });
        String refused = awaitAtMost(refusal, OPENING_SECONDS).orElse("");
        if (!refused.isEmpty()) {
            keeper.release();
            throw new BadInputException(refused);
        }
        keeper.reads.submit("journal", () -> {
            try {
                keeper.journal.load(keeper.recalledEpisodes::add, keeper.recalledMarks::add);
            } finally {
                keeper.journalTried.complete(true);
            }
        });
        awaitAtMost(keeper.journalTried, OPENING_SECONDS);
        return keeper;
    }

    @Override
    public Recall recall(UUID machine) {
        Recall waiting = unsaved.get(machine);
        if (waiting != null) {
            return waiting;
        }
        CompletableFuture<Recall> answer = recalls.get(machine);
        if (answer == null) {
            CompletableFuture<Recall> read = new CompletableFuture<>();
            reads.submit(
                    machine,
                    () -> read.complete(new Recall(false, models.load(machine).orElse(null))));
            // A model goes on with its episode, so the journal comes first.
            answer = read.thenCombine(journalTried, (recall, tried) -> recall);
            recalls.put(machine, answer);
            awaitBriefly(answer);
        }
        Recall recall = answer.getNow(Recall.PENDING);
        if (!recall.pending()) {
            recalls.remove(machine);
        }
        return recall;
    }

    @Override
    public void keep(UUID machine, Supplier<DetectorState> supplier) {
        DetectorState state = supplier.get();
        Recall saved = new Recall(false, state);
        unsaved.put(machine, saved);
        writes.submit(machine, () -> {
            models.save(machine, state);
            unsaved.remove(machine, saved);
        });
    }

    @Override
    public void forget(UUID machine) {
        reads.cancel(machine);
        recalls.remove(machine);
        unsaved.put(machine, Recall.NOTHING);
        writes.submit(machine, () -> {
            models.delete(machine);
            unsaved.remove(machine, Recall.NOTHING);
        });
    }

    @Override
    public void keep(UUID machine, Marks marks) {
        writes.submit("marks of " + machine, () -> journal.save(machine, marks));
    }

    @Override
    public Map<UUID, Marks> takeMarks() {
        return take(recalledMarks).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, copy) -> first));
    }

    @Override
    public void keep(Episode episode) {
        writes.submit(episode.id(), () -> journal.save(episode));
    }

    @Override
    public void drop(Episode episode) {
        writes.submit(episode.id(), () -> journal.delete(episode));
    }

    @Override
    public List<Episode> takeEpisodes() {
        return take(recalledEpisodes);
    }

    /** Called once a tick, with the report that was just published. */
    public void tend(Report report) {
        Moment now = report.at();
        if (now.secondsSince(retriedAt) >= SECONDS_BETWEEN_RETRIES) {
            retriedAt = now;
            reads.retry();
            writes.retry();
        }
        if (folder.claims() > claims) {
            claims = folder.claims();
            report.episodes().forEach(this::keep);
            report.vms().forEach(vm -> keep(vm.uuid(), vm.marks()));
        }
        // Only libvirt's own list proves that a VM has left. One that is merely shut off keeps its model.
        if (report.listIsCurrent() && (expiredAt == null || now.secondsSince(expiredAt) >= SECONDS_BETWEEN_EXPIRIES)) {
            expiredAt = now;
            expire(
                    Stream.concat(
                                    Stream.of(Identity.HOST),
                                    report.vms().stream().map(VmReport::uuid))
                            .collect(Collectors.toSet()),
                    now);
        }
        noteStatus(new AgentStatus.State(writes.stuck() > 0, writes.failures(), models.damaged(), reads.stuck()));
    }

    public AgentStatus.State status() {
        return status;
    }

    /** Writes what is left, and returns whether all of it is on the disk. */
    public boolean close() {
        int lost;
        try {
            writes.retry();
            lost = writes.drain(Duration.ofSeconds((long) DiskQueue.HUNG_SECONDS));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            lost = unsaved.size();
        }
        if (lost > 0) {
            LOG.error(
                    "Stopping with {} unsaved in {} ({}); their earlier versions stand",
                    Text.counted(lost, "file"),
                    folder.dir(),
                    writes.cause());
        }
        release();
        return lost == 0;
    }

    private static <T> List<T> take(Queue<T> recalled) {
        return recalled.isEmpty()
                ? List.of()
                : Stream.generate(recalled::poll).takeWhile(Objects::nonNull).toList();
    }

    private void release() {
        reads.close();
        writes.close();
        folder.close();
    }

    /** A disk that stays broken must not make the models of departed VMs pile up in memory. */
    private void expire(Set<UUID> present, Moment now) {
        for (UUID departed : Stream.concat(
                        status.savesFailing() ? unsaved.keySet().stream() : Stream.empty(), recalls.keySet().stream())
                .filter(machine -> !present.contains(machine))
                .toList()) {
            writes.cancel(departed);
            reads.cancel(departed);
            unsaved.remove(departed);
            recalls.remove(departed);
        }
        writes.submit("expiry", () -> models.expire(present, retention, Instant.ofEpochMilli(now.epochMillis())));
    }

    private void noteStatus(AgentStatus.State now) {
        if (now.savesFailing() && !status.savesFailing()) {
            LOG.error(
                    "Cannot save models in {} ({}); scoring goes on. Free some space there, or correct its permissions",
                    folder.dir(),
                    writes.cause());
        } else if (status.savesFailing() && !now.savesFailing()) {
            LOG.info("Models are being saved again");
        }
        if (now.unreadFiles() > 0 && status.unreadFiles() == 0) {
            LOG.warn(
                    "Cannot read every file in {} ({}); they are left as they are, and tried again. Check their owner",
                    folder.dir(),
                    reads.cause());
        } else if (status.unreadFiles() > 0 && now.unreadFiles() == 0) {
            LOG.info("Every file in {} has now been read", folder.dir());
        }
        status = now;
    }

    private void awaitBriefly(CompletableFuture<Recall> answer) {
        Moment now = clock.get();
        if (recallsBeganAt == null || now.secondsSince(recallsBeganAt) > 2 * RECALL_SECONDS) {
            recallsBeganAt = now;
        }
        awaitAtMost(answer, RECALL_SECONDS - now.secondsSince(recallsBeganAt));
    }

    private static <T> Optional<T> awaitAtMost(CompletableFuture<T> answer, double seconds) {
        try {
            return Optional.of(answer.get((long) (seconds * 1e9), TimeUnit.NANOSECONDS));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException | TimeoutException notYet) {
            return Optional.empty();
        }
    }
}
