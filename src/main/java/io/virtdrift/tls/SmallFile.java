package io.virtdrift.tls;

import io.virtdrift.model.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the files that set up TLS: certificates, keys, and the web file that names them. */
public final class SmallFile {
    /** Debian's bundle of all public authorities is a fifth of this. */
    private static final int MOST_BYTES = 1 << 20;

    private SmallFile() {}

    public static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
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
