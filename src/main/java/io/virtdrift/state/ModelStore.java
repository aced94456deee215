package io.virtdrift.state;

import io.virtdrift.detect.DetectorState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One model file per UUID. Threads may share a store, provided that no two use the same UUID at once. */
final class ModelStore {
    private static final Logger LOG = LoggerFactory.getLogger(ModelStore.class);
    private static final Pattern OURS =
            Pattern.compile("([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\\.(model|damaged)");

    private final StateFolder folder;
    private final AtomicLong damaged = new AtomicLong();
    private final Set<UUID> newer = ConcurrentHashMap.newKeySet();

    ModelStore(StateFolder folder) {
        this.folder = folder;
    }

    /**
     * Empty if there is no model that this release can use. A damaged file is set aside.
     *
     * @throws IOException if there may be one, which cannot be read now
     */
    Optional<DetectorState> load(UUID id) throws IOException {
        byte[] bytes = folder.read(file(id)).orElse(null);
        if (bytes == null) {
            return Optional.empty();
        }
        if (ModelFormat.isNewer(bytes)) {
            newer.add(id);
            LOG.warn(
                    "{} is from a newer virtdrift and is left alone; upgrade, or delete it so that this model can be saved.",
                    file(id));
            return Optional.empty();
        }
        try {
            return Optional.of(ModelFormat.decode(id, bytes));
        } catch (ModelFormat.DamagedException damage) {
            Path aside = StateFolder.setAside(file(id));
            damaged.incrementAndGet();
            LOG.warn(
                    "Cannot use {}: {}. It is kept as {}, and that model starts afresh.",
                    file(id),
                    damage.getMessage(),
                    aside.getFileName());
            return Optional.empty();
        }
    }

    /** Returns once the model is on the disk. It does nothing while a newer release's file is in its place. */
    void save(UUID id, DetectorState state) throws IOException {
        if (!newer.contains(id) || !isNewer(file(id))) {
            folder.write(file(id), ModelFormat.encode(id, state));
        }
    }

    void delete(UUID id) throws IOException {
        Files.deleteIfExists(file(id));
    }

    /** Deletes the models of machines that have been absent for {@code retention}, and damaged files as old. */
    void expire(Set<UUID> present, Duration retention, Instant now) throws IOException {
        for (Path file : Stream.concat(
                        StateFolder.list(folder.dir(), "").stream(),
                        StateFolder.list(folder.episodes(), ".damaged").stream())
                .toList()) {
            Matcher name = OURS.matcher(file.getFileName().toString());
            try {
                if (name.matches()
                        && name.group(2).equals("model")
                        && present.contains(UUID.fromString(name.group(1)))) {
                    // A stopped VM is never saved, so its retention would otherwise be over on the day it departs.
                    if (Files.isRegularFile(file)) {
                        Files.setLastModifiedTime(file, FileTime.from(now));
                    }
                } else if (name.matches()
                        && Files.getLastModifiedTime(file)
                                .toInstant()
                                .plus(retention)
                                .isBefore(now)
                        && !isNewer(file)) {
                    Files.delete(file);
                }
            } catch (IOException failure) {
                LOG.debug("Cannot expire {}: {}", file, StateFolder.reason(failure));
            }
        }
    }

    /** How many files were found damaged since the store was opened. */
    long damaged() {
        return damaged.get();
    }

    private boolean isNewer(Path file) throws IOException {
        return folder.read(file).filter(ModelFormat::isNewer).isPresent();
    }

    private Path file(UUID id) {
        return folder.dir().resolve(id + ".model");
    }
}
