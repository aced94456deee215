package io.virtdrift.source.live.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads small files and folders of {@code /proc} and {@code /sys}. One that is out of reach is empty. */
final class KernelFiles {
    private KernelFiles() {}

    static String text(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8).strip();
        } catch (IOException outOfReach) {
            return "";
        }
    }

    static List<Path> children(Path dir) {
        try (Stream<Path> children = Files.list(dir)) {
            return children.sorted().toList();
        } catch (IOException | UncheckedIOException outOfReach) {
            return List.of();
        }
    }
}
