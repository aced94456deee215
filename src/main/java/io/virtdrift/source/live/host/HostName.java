package io.virtdrift.source.live.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The kernel's name for this host, which needs no name server. */
public final class HostName {
    private HostName() {}

    public static String read() {
        try {
            return Files.readAllLines(Path.of("/proc/sys/kernel/hostname"))
                    .get(0)
                    .strip();
        } catch (IOException notLinux) {
            return "localhost";
        }
    }
}
