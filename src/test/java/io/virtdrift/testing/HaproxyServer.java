package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** A real HAProxy on a loopback port, which runs the shipped sample configuration with other servers. */
public record HaproxyServer(Child child, int port, Path socket) implements AutoCloseable {
    public static final Path SAMPLE = Path.of("conf/haproxy/haproxy.cfg");

    /** A line for one server, whose agent is on loopback. */
    public static String server(String name, String address, int weight, String domain) {
        return "    server %s %s weight %s agent-send \"%s %s\\n\"\n".formatted(name, address, weight, weight, domain);
    }

    /** {@code edit} may change the configuration further. */
    public static HaproxyServer start(Path dir, int agentPort, String servers, UnaryOperator<String> edit)
            throws IOException {
        Path program = Requires.program("haproxy");
        int port = Http.freePort();
        Path socket = dir.resolve("haproxy-" + port + ".sock");
        String configuration = Files.readString(SAMPLE)
                        .replaceAll("(?m)^ *server .*\n", "")
                        .replace("/run/haproxy.sock", socket.toString())
                        .replace("bind :80", "bind 127.0.0.1:" + port)
                        .replace("agent-port 9178", "agent-port " + agentPort)
                + servers;
        Path file = Files.writeString(dir.resolve("haproxy-" + port + ".cfg"), edit.apply(configuration));
        Child child = Child.start(program, "-db", "-f", file);
        await().atMost(Duration.ofSeconds(30))
                .failFast(() -> assertThat(child.alive()).as(child::output).isTrue())
                .until(() -> Files.exists(socket));
        return new HaproxyServer(child, port, socket);
    }

    /** The weight that HAProxy is using. */
    public int weight(String server) throws IOException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            channel.write(UTF_8.encode("get weight web/" + server + "\n"));
            return Integer.parseInt(
                    new String(Channels.newInputStream(channel).readAllBytes(), UTF_8).split(" ", -1)[0]);
        }
    }

    @Override
    public void close() {
        child.close();
    }
}
