package io.virtdrift.testing;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.UUID;

/** A file system whose server is a process that a test can stop, as an NFS server can stall. It needs no NFS in the kernel. */
public record ServedFolder(Child server, Path path) implements AutoCloseable {
    public static ServedFolder mount(Path parent) {
        Path path = parent.resolve(UUID.randomUUID().toString());
        Child.run("install", "-d", "-m", "777", path, path + ".served");
        Child server = Child.start(Requires.program("bindfs"), "-f", "-o", "attr_timeout=0", path + ".served", path);
        await().untilAsserted(() -> Child.run("findmnt", path));
        return new ServedFolder(server, path);
    }

    @Override
    public void close() {
        server.kill();
        Child.run("umount", "--lazy", path);
    }
}
