package io.virtdrift.testing;

import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** A real disk server on a loopback port, with one empty disk. */
public record NbdServer(Child child, int port) implements AutoCloseable {
    public static NbdServer start(Lab lab) {
        Path image = lab.dir().resolve(UUID.randomUUID() + ".nbd");
        Path pidFile = Path.of(image + ".pid");
        Child.run("truncate", "--size=32M", image);
        int port = Http.freePort();
        Child child = Child.start(
                Requires.program("qemu-nbd"),
                "--format=raw",
                "--bind=127.0.0.1",
                "--port=" + port,
                "--export-name=disk",
                "--persistent",
                "--shared=4",
                "--pid-file=" + pidFile,
                image);
        await().until(() -> Files.exists(pidFile));
        return new NbdServer(child, port);
    }

    public String diskXml(String target) {
        return "<disk type='network'><driver name='qemu' type='raw' cache='none'/><source protocol='nbd' name='disk'><host name='127.0.0.1' port='%d'/></source><target dev='%s'/></disk>"
                .formatted(port, target);
    }

    @Override
    public void close() {
        child.kill();
    }
}
