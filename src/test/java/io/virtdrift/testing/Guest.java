package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;

/** A Linux guest of the {@link Lab}, with a BusyBox shell on its serial port. In it, {@code /tmp} is memory. */
public final class Guest {
    private final Lab lab;
    private final String name;
    private final UUID uuid;
    private final String address;
    private final SocketChannel console;
    private final StringBuilder printed = new StringBuilder();
    private int lines;

    Guest(Lab lab, String name, UUID uuid, String address, Path socket) {
        this.lab = lab;
        this.name = name;
        this.uuid = uuid;
        this.address = address;
        try {
            console = SocketChannel.open(UnixDomainSocketAddress.of(socket));
            console.configureBlocking(false);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String name() {
        return name;
    }

    public UUID uuid() {
        return uuid;
    }

    /** Its address on the lab's bridge. */
    public String address() {
        return address;
    }

    /** Input sent before the shell runs is lost, so it is sent until there is an answer. */
    public void awaitBoot() {
        String marker = "up" + lines++;
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> {
                    send("echo " + marker + "$((6*7))");
                    return drain().contains(marker + "42");
                });
    }

    /** Runs a shell line to its end, and returns what it printed. */
    public String run(String line) {
        String marker = "done" + lines++ + ".";
        drain();
        printed.setLength(0);
        send(line + "\necho " + marker);
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(50))
                .until(() -> drain().contains(marker));
        return printed.substring(0, printed.indexOf(marker)).strip();
    }

    /** Runs a shell line in the background, until {@link #stopLoads}. */
    public void start(String line) {
        run("setsid sh -c '" + line.replace("'", "'\\''") + "' >/dev/null 2>&1 & loads=\"$loads -$!\"");
    }

    public void stopLoads() {
        run("kill -KILL $loads; loads=");
    }

    public void spin() {
        start("while :; do :; done");
    }

    /** Pings the host as fast as it answers. */
    public void floodNic() {
        start("ping -q -A " + Lab.HOST_ADDRESS);
    }

    public void pinTo(int hostCpu) {
        lab.virsh("vcpupin", uuid, 0, hostCpu, "--live");
    }

    public void unpin() {
        lab.virsh("vcpupin", uuid, 0, "r", "--live");
    }

    void close() {
        try {
            console.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void send(String text) {
        try {
            console.write(UTF_8.encode(text + "\n"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String drain() {
        ByteBuffer bytes = ByteBuffer.allocate(4096);
        try {
            while (console.read(bytes.clear()) > 0) {
                printed.append(ISO_8859_1.decode(bytes.flip()));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return printed.toString();
    }
}
