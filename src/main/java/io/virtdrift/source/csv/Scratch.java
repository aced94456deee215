package io.virtdrift.source.csv;

import io.virtdrift.support.UnavailableException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Temporary files that only this user can read, and that vanish however the process ends. */
final class Scratch {
    private Scratch() {}

    static FileChannel open() {
        try {
            return FileChannel.open(
                    Files.createTempFile("virtdrift", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw unavailable(failure);
        }
    }

    static void append(FileChannel file, ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        } catch (IOException failure) {
            throw unavailable(failure);
        }
    }

    private static UnavailableException unavailable(IOException failure) {
        return new UnavailableException(
                "cannot write a temporary file in " + System.getProperty("java.io.tmpdir") + " (" + failure.getMessage()
                        + "); make room there, or set VIRTDRIFT_JAVA_OPTS=-Djava.io.tmpdir=DIR",
                failure);
    }
}
