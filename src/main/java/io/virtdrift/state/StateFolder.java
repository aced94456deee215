package io.virtdrift.state;

import io.virtdrift.support.AtomicFile;
import io.virtdrift.support.SmallFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder of models and episodes. It keeps a second daemon out with a lock that the kernel lets go of when the process
 * dies, and it is made again if it is deleted. Any thread may use it.
 */
final class StateFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StateFolder.class);

    /** Closing any descriptor of a file drops the process's lock on it, so no folder's lock file is opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    /** Another daemon has the folder. */
    static final class TakenException extends IOException {
        TakenException(Path dir) {
            super("another virtdrift is using the state folder " + dir);
        }
    }

    private final Path dir;
    private final AtomicInteger claims = new AtomicInteger();
    private volatile @Nullable FileChannel lock;
    private volatile @Nullable Path held;

    StateFolder(Path dir) {
        this.dir = dir;
    }

    Path dir() {
        return dir;
    }

    Path episodes() {
        return dir.resolve("episodes");
    }

    /** Makes sure that the folder is there and ours. The first time, it removes what a killed daemon left half written. */
    synchronized void claim() throws IOException {
        if (lock != null && Files.exists(dir.resolve("lock")) && Files.isDirectory(episodes())) {
            return;
        }
        close();
        if (!Files.isDirectory(dir)) {
            Files.createDirectories(dir);
        }
        Path real = dir.toRealPath();
        if (!HELD.add(real)) {
            throw new TakenException(dir);
        }
        held = real;
        try {
            // Opening it to read as well cannot block, whatever kind of file it is.
            FileChannel channel = FileChannel.open(
                    dir.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            lock = channel;
            if (channel.tryLock() == null) {
                throw new TakenException(dir);
            }
            Files.createDirectories(episodes());
            for (Path folder : List.of(dir, episodes())) {
                for (Path draft : list(folder, AtomicFile.DRAFT)) {
                    Files.deleteIfExists(draft);
                }
            }
        } catch (IOException failure) {
            close();
            throw failure;
        }
        claims.incrementAndGet();
    }

    /** More than one means that files may have gone. */
    int claims() {
        return claims.get();
    }

    /** Empty if there is no such file. Anything but a plain file, such as a FIFO that would block, reads as empty of bytes. */
    Optional<byte[]> read(Path file) throws IOException {
        // A folder that is not there may be a disk that is not yet mounted, so its files are not known to be missing.
        if (!Files.isDirectory(dir)) {
            claim();
        }
        try {
            return Optional.of(
                    Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()
                            ? SmallFile.head(file)
                            : new byte[0]);
        } catch (NoSuchFileException none) {
            return Optional.empty();
        }
    }

    void write(Path file, byte[] content) throws IOException {
        claim();
        AtomicFile.write(file, content, AtomicFile.Readers.OWNER);
    }

    /** Renames a file that is not what was written, and returns the new name. */
    static Path setAside(Path file) throws IOException {
        Path aside = file.resolveSibling(file.getFileName().toString().replaceFirst("\\.\\w+$", ".damaged"));
        Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
        return aside;
    }

    static List<Path> list(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }

    static String reason(Exception failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "it is not a folder";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return reason == null ? "it does not exist" : reason;
    }

    @Override
    public void close() {
        FileChannel channel = lock;
        Path real = held;
        lock = null;
        held = null;
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException failure) {
            LOG.debug("Cannot unlock {}: {}", dir, reason(failure));
        }
        if (real != null) {
            HELD.remove(real);
        }
    }
}
