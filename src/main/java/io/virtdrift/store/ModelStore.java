package io.virtdrift.store;

import io.virtdrift.anomaly.DetectorState;
import io.virtdrift.model.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A folder with one model file per UUID. A crash at any moment leaves each file either as it was or as it was to be.
 * Threads may share a store, provided that no two save the same UUID at once.
 */
public final class ModelStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ModelStore.class);
    private static final String MODEL = ".model";
    private static final String PARTIAL = ".partial";
    private static final String DAMAGED = ".damaged";
    private static final Pattern OURS = Pattern.compile("([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\\.[a-z]+)");

    private final Path dir;
    private final AtomicLong damaged = new AtomicLong();
    private @Nullable FolderLock lock;

    private ModelStore(Path dir) {
        this.dir = dir;
    }

    /**
     * Creates the folder if need be, and keeps other daemons out of it. A disk too full for that fails only saves.
     *
     * @throws BadInputException if the folder cannot be used, or is in use
     */
    public static ModelStore open(Path dir) {
        ModelStore store = new ModelStore(dir);
        try {
            if (!store.claim()) {
                throw new BadInputException("another virtdrift is using the state folder " + dir
                        + "; stop it, or give this one its own with --state.dir");
            }
        } catch (IOException e) {
            if (!isFull(dir)) {
                throw new BadInputException(
                        "cannot use the state folder " + dir + " (" + reason(e)
                                + "); set state.dir to a folder that this user may write to",
                        e);
            }
            LOG.warn("The disk of {} is full; models will be saved once it has room.", dir);
        }
        return store;
    }

    /** Empty if there is no model that this release can use. A damaged file is set aside. */
    public Optional<DetectorState> load(UUID id) {
        Path file = file(id, MODEL);
        try {
            byte[] bytes = head(file, ModelFormat.MOST_BYTES + 1);
            if (ModelFormat.isNewer(bytes)) {
                LOG.warn(
                        "{} is from a newer virtdrift and is left alone; upgrade, or delete it so that this model can be saved.",
                        file);
                return Optional.empty();
            }
            return Optional.of(ModelFormat.decode(id, bytes));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (ModelFormat.DamagedException | IOException e) {
            setAside(id, reason(e));
            return Optional.empty();
        }
    }

    /**
     * Returns once the model is on the disk.
     *
     * @throws IOException if it is not, as on a full disk or over a newer version's file; the old file is then intact
     */
    public void save(UUID id, DetectorState state) throws IOException {
        if (!claim()) {
            throw new IOException("another virtdrift is using " + dir);
        }
        Path file = file(id, MODEL);
        if (isNewer(file)) {
            throw new IOException(file + " is from a newer virtdrift; upgrade, or delete it");
        }
        ByteBuffer bytes = ByteBuffer.wrap(ModelFormat.encode(id, state));
        Path partial = file(id, PARTIAL);
        try {
            try (FileChannel out = FileChannel.open(
                    partial,
                    Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
                while (bytes.hasRemaining()) {
                    out.write(bytes);
                }
                out.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(partial);
            throw e;
        }
        try (FileChannel folder = FileChannel.open(dir)) {
            folder.force(true);
        }
    }

    /** Deletes the models of machines that have been absent for {@code retention}, and damaged files as old. */
    public void expire(Set<UUID> present, Duration retention, Instant now) {
        try {
            for (Matcher name : ownFiles()) {
                Path file = dir.resolve(name.group());
                boolean model = name.group(2).equals(MODEL);
                if (model && present.contains(UUID.fromString(name.group(1)))) {
                    // A stopped VM is never saved, so its retention would otherwise be over on the day it departs.
                    expireOrLog(file, () -> Files.setLastModifiedTime(file, FileTime.from(now)));
                } else if (model || name.group(2).equals(DAMAGED)) {
                    expireOrLog(
                            file, () -> isOlder(file, retention, now) && !isNewer(file) && Files.deleteIfExists(file));
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot list {} to expire old models: {}", dir, reason(e));
        }
    }

    /** How many files were found damaged since the store was opened. */
    public long damaged() {
        return damaged.get();
    }

    @Override
    public synchronized void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            LOG.debug("Cannot unlock {}: {}", dir, reason(e));
        }
    }

    /** Takes the folder, unless another daemon has it, and removes what a killed one left half written. */
    private synchronized boolean claim() throws IOException {
        if (lock == null) {
            if (!Files.isDirectory(dir)) {
                Files.createDirectories(dir);
            }
            lock = FolderLock.take(dir).orElse(null);
            if (lock == null) {
                return false;
            }
            for (Matcher name : ownFiles()) {
                if (name.group(2).equals(PARTIAL)) {
                    Files.deleteIfExists(dir.resolve(name.group()));
                }
            }
        }
        return true;
    }

    private void setAside(UUID id, String why) {
        damaged.incrementAndGet();
        Path file = file(id, MODEL);
        try {
            Path aside = Files.move(file, file(id, DAMAGED), StandardCopyOption.ATOMIC_MOVE);
            LOG.warn(
                    "Cannot use {}: {}. It is kept as {}, and that model starts afresh.",
                    file,
                    why,
                    aside.getFileName());
        } catch (IOException e) {
            LOG.warn("Cannot use {}: {}. Nor can it be set aside: {}. That model starts afresh.", file, why, reason(e));
        }
    }

    private static void expireOrLog(Path file, Callable<?> step) {
        try {
            step.call();
        } catch (Exception e) {
            LOG.debug("Cannot expire {}: {}", file, reason(e));
        }
    }

    private List<Matcher> ownFiles() throws IOException {
        try (Stream<Path> files = Files.list(dir)) {
            return files.map(file -> OURS.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .toList();
        }
    }

    private Path file(UUID id, String suffix) {
        return dir.resolve(id + suffix);
    }

    private static boolean isOlder(Path file, Duration retention, Instant now) throws IOException {
        return Duration.between(Files.getLastModifiedTime(file).toInstant(), now)
                        .compareTo(retention)
                > 0;
    }

    private static boolean isNewer(Path file) throws IOException {
        return Files.exists(file) && ModelFormat.isNewer(head(file, ModelFormat.HEADER_BYTES));
    }

    private static byte[] head(Path file, int mostBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(mostBytes);
        }
    }

    private static boolean isFull(Path dir) {
        Path existing = dir.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return Files.isDirectory(existing)
                && Files.isWritable(existing)
                && existing.toFile().getTotalSpace() > 0
                && existing.toFile().getUsableSpace() == 0;
    }

    private static String reason(Exception e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException) {
            return "it is not a folder";
        }
        String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        return reason == null ? "it does not exist" : reason;
    }
}
