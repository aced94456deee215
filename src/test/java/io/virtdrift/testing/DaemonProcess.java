package io.virtdrift.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;

/** The built daemon, started as users start it, on a loopback port. */
public record DaemonProcess(Child child, int port) implements AutoCloseable {
    public static DaemonProcess run(Path stateDir, String... flags) {
        return start("run", Http.freePort(), stateDir, flags);
    }

    /** It inherits SIGHUP as ignored. */
    public static DaemonProcess runUnderNohup(Path stateDir, String... flags) {
        return start(List.of("nohup"), "run", Http.freePort(), stateDir, flags);
    }

    /** Returns once {@code /metrics} answers. */
    public static DaemonProcess start(String command, int port, Path stateDir, String... flags) {
        return start(List.of(), command, port, stateDir, flags);
    }

    /** Runs on the host that {@link Lab#startSecondHost} made. */
    public static DaemonProcess runBeside(Child libvirtd, int port, Path stateDir, String... flags) {
        return start(
                List.of(
                        "nsenter",
                        "--target=" + libvirtd.pid(),
                        "--mount",
                        "--uts",
                        "--wd=" + Path.of("").toAbsolutePath()),
                "run",
                port,
                stateDir,
                flags);
    }

    private static DaemonProcess start(List<String> prefix, String command, int port, Path stateDir, String... flags) {
        List<String> words = new ArrayList<>(prefix);
        words.addAll(List.of(
                "bin/virtdrift",
                command,
                "--config=conf/virtdrift.conf",
                "--web.listen-address=127.0.0.1:" + port,
                "--state.dir=" + stateDir,
                controlFlag(port)));
        words.addAll(List.of(flags));
        DaemonProcess daemon = new DaemonProcess(Child.start(Map.of(), words), port);
        try {
            Http.awaitOk(daemon.url("/metrics"), daemon.child);
        } catch (RuntimeException | AssertionError failure) {
            daemon.close();
            throw failure;
        }
        return daemon;
    }

    /** Runs {@code accept} or {@code forget}. */
    public Cli order(String command, Object vm) {
        return Cli.run(command, vm, "--config=conf/virtdrift.conf", controlFlag(port));
    }

    public static String controlFlag(int port) {
        return "--control.socket=" + System.getProperty("java.io.tmpdir") + "/virtdrift-test-" + port + ".sock";
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    public Scrape scrape() {
        return Scrape.parse(Http.get(url("/metrics")).body());
    }

    /** Waits for the first series of that name, with these label names and values, to pass the test. */
    public void awaitValue(DoublePredicate test, String name, String... labels) {
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(200))
                .untilAsserted(() -> assertThat(scrape().value(name, labels))
                        .as(() -> name + List.of(labels) + "\n" + log())
                        .matches(test::test));
    }

    public String log() {
        return child.output();
    }

    @Override
    public void close() {
        child.close();
    }
}
