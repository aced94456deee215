package io.virtdrift.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Skips a test, with the reason, where this machine lacks what it needs. Under CI that is a failure. */
public final class Requires {
    private Requires() {}

    /** Returns the program's path. */
    public static Path program(String name) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin:/sbin").split(":"))
                .map(dir -> Path.of(dir, name))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }

    public static void isolation() {
        that("1".equals(System.getenv("TEST_ISOLATED")), "real guests need root, to make private namespaces");
    }

    public static void that(boolean condition, String otherwise) {
        if (!condition && !System.getenv().getOrDefault("CI", "").isEmpty()) {
            throw new AssertionError("CI skips no test, but " + otherwise);
        }
        Assumptions.assumeTrue(condition, otherwise);
    }
}
