package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A process that a test started, with its output in a file. Closing it ends it. */
public final class Child implements AutoCloseable {
    private final Process process;
    private final Path log;

    private Child(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    public static Child start(Object... command) {
        return start(Map.of(), List.of(command));
    }

    public static Child start(Map<String, String> environment, List<?> command) {
        try {
            Path log = Files.createTempFile("virtdrift-test", ".log");
            log.toFile().deleteOnExit();
            ProcessBuilder builder = new ProcessBuilder(
                            command.stream().map(String::valueOf).toList())
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().putAll(environment);
            return new Child(builder.start(), log);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Runs a command to its end, requires success, and returns all that it printed. */
    public static String run(Object... command) {
        try (Child child = start(command)) {
            assertThat(child.awaitExit(Duration.ofMinutes(5)))
                    .as(() -> List.of(command) + "\n" + child.output())
                    .isZero();
            return child.output();
        }
    }

    public static void signal(String name, long pid) {
        run("sh", "-c", "kill -" + name + " " + pid);
    }

    public long pid() {
        return process.pid();
    }

    public boolean alive() {
        return process.isAlive();
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public int awaitExit(Duration limit) {
        assertThat(exitsWithin(limit)).as(() -> "still running:\n" + output()).isTrue();
        return process.exitValue();
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int stop() {
        process.destroy();
        return awaitExit(Duration.ofSeconds(30));
    }

    public void kill() {
        process.destroyForcibly();
        awaitExit(Duration.ofSeconds(30));
    }

    @Override
    public void close() {
        process.destroy();
        if (!exitsWithin(Duration.ofSeconds(10))) {
            kill();
        }
    }

    private boolean exitsWithin(Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }
}
