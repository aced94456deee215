package io.virtdrift.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The built daemon, started as users start it, on a loopback port. */
public record DaemonProcess(Child child, int port) implements AutoCloseable {
    public static DaemonProcess run(Path stateDir, String... flags) {
        return start("run", Http.freePort(), stateDir, flags);
    }

    /** Returns once {@code /metrics} answers. */
    public static DaemonProcess start(String command, int port, Path stateDir, String... flags) {
        List<String> words = new ArrayList<>(List.of(
                "bin/virtdrift",
                command,
                "--config=conf/virtdrift.conf",
                "--web.listen-address=127.0.0.1:" + port,
                "--state.dir=" + stateDir));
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

    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    public Scrape scrape() {
        return Scrape.parse(Http.get(url("/metrics")).body());
    }

    public String log() {
        return child.output();
    }

    @Override
    public void close() {
        child.close();
    }
}
