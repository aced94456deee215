package io.virtdrift.support;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file in one step, so that a reader, or a crash at any moment, finds the old content or the new. */
public final class AtomicFile {
    /** Ends the name of a draft, which only a killed process leaves behind. */
    public static final String DRAFT = ".partial";

    /** The mode that a new file gets, less the umask. */
    public enum Readers {
        OWNER("rw-------"),
        ANYONE("rw-rw-rw-");

        private final String mode;

        Readers(String mode) {
            this.mode = mode;
        }
    }

    private AtomicFile() {}

    /** Returns once the content is on the disk. After an exception the old file is intact. */
    public static void write(Path file, byte[] content, Readers readers) throws IOException {
        Path draft = file.resolveSibling(
                "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + DRAFT);
        try {
            try (FileChannel out = FileChannel.open(
                    draft,
                    Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(readers.mode)))) {
                for (ByteBuffer bytes = ByteBuffer.wrap(content); bytes.hasRemaining(); ) {
                    out.write(bytes);
                }
                out.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            Files.deleteIfExists(draft);
            throw failure;
        }
        try (FileChannel folder = FileChannel.open(draft.toAbsolutePath().resolveSibling("."))) {
            folder.force(true);
        }
    }
}
