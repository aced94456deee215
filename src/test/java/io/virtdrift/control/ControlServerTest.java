package io.virtdrift.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlServerTest {
    private static final Order ORDER = new Order(Order.Action.ACCEPT, "a \"b\"\n名");

    @TempDir
    Path dir;

    private static ControlServer answering(Path socket, String name) {
        return ControlServer.start(
                socket, (order, user) -> new Order.Reply(true, name + " " + user + " " + order.vm()));
    }

    private static void awaitAnswerOf(String name, Path socket) {
        await().atMost(Duration.ofSeconds(15))
                .ignoreExceptions()
                .until(() -> ControlClient.send(socket, ORDER)
                        .text()
                        .equals(name + " " + System.getProperty("user.name") + " " + ORDER.vm()));
    }

    @Test
    void onlyItsUserAndGroupMayUseItAndNonsenseDoesNotStopIt() throws IOException {
        Path socket = dir.resolve("run/control.sock");
        try (ControlServer server = answering(socket, "first")) {
            awaitAnswerOf("first", socket);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)))
                    .isEqualTo("rw-rw----");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                    .endsWith("---");
            for (String nonsense : List.of("", "{}", "[", "{\"action\":\"destroy\",\"vm\":\"a\"}")) {
                try (SocketChannel client = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                    client.write(UTF_8.encode(nonsense));
                }
            }
            awaitAnswerOf("first", socket);
        }
        assertThatThrownBy(() -> ControlClient.send(socket, ORDER))
                .hasMessageContaining("no daemon answers at " + socket);
    }

    @Test
    void itTakesADeadDaemonsSocketButNeitherALiveOnesNorAFile() throws IOException {
        Path socket = dir.resolve("control.sock");
        Path file = Files.writeString(dir.resolve("notes"), "kept");
        try (ServerSocketChannel dead = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            dead.bind(UnixDomainSocketAddress.of(socket));
        }
        try (ControlServer first = answering(socket, "first")) {
            awaitAnswerOf("first", socket);
            try (ControlServer second = answering(socket, "second");
                    ControlServer third = answering(file, "third")) {
                await().during(Duration.ofMillis(500))
                        .untilAsserted(() -> assertThat(
                                        ControlClient.send(socket, ORDER).text())
                                .startsWith("first"));
            }
            awaitAnswerOf("first", socket);
        }
        assertThat(file).hasContent("kept");
    }
}
