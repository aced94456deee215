package io.virtdrift.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a whole file that has no reason to be large: a model, weights, a certificate or a secret. */
public final class SmallFile {
    /** Debian's bundle of all public authorities is a fifth of this. */
    public static final int MOST_BYTES = 1 << 20;

    private SmallFile() {}

    /** At most one byte more than {@link #MOST_BYTES}, by which a file that is too large shows. */
    public static byte[] head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MOST_BYTES + 1);
        }
    }

    /** For a file that the user named. Any failure is a {@link BadInputException}. */
    public static byte[] read(Path file) {
        try {
            byte[] bytes = head(file);
            if (bytes.length > MOST_BYTES) {
                throw new BadInputException(file + " is larger than 1 MiB; check that it is the right file");
            }
            return bytes;
        } catch (NoSuchFileException missing) {
            throw new BadInputException(file + " does not exist; correct the path", missing);
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot read " + file + "; name a file that the user " + System.getProperty("user.name")
                            + " may read",
                    failure);
        }
    }
}
