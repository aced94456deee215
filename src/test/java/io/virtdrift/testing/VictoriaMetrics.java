package io.virtdrift.testing;

import java.nio.file.Path;

/** A real VictoriaMetrics on a loopback port. */
public record VictoriaMetrics(Child child, String url) implements AutoCloseable {
    /** Returns once it serves the samples of that file of OpenMetrics. */
    public static VictoriaMetrics holding(Path dir, Path samples) {
        String address = "127.0.0.1:" + Http.freePort();
        Child child = Child.start(
                Requires.program("victoria-metrics"),
                "-storageDataPath=" + dir,
                "-httpListenAddr=" + address,
                "-retentionPeriod=12",
                "-memory.allowedBytes=300MB");
        VictoriaMetrics server = new VictoriaMetrics(child, "http://" + address);
        Http.awaitOk(server.url + "/health", child);
        Child.run(
                "curl",
                "--silent",
                "--fail",
                "--request",
                "POST",
                "--upload-file",
                samples,
                server.url + "/api/v1/import/prometheus");
        Http.get(server.url + "/internal/force_flush");
        return server;
    }

    @Override
    public void close() {
        child.kill();
    }
}
