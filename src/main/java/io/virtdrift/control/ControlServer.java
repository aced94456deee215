package io.virtdrift.control;

import io.virtdrift.support.Threads;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import jdk.net.ExtendedSocketOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes orders, one at a time, on a socket that only root and the daemon's user and group may use. */
public final class ControlServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ControlServer.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long RETRY_MILLIS = 5000;

    /** {@code user} is the sender, as the kernel vouches. */
    public interface Handler {
        Order.Reply carryOut(Order order, String user) throws InterruptedException;
    }

    private final Path socket;
    private final Handler handler;
    private final Thread thread = Threads.named("control").newThread(this::stayOpen);
    private volatile boolean bound;

    private ControlServer(Path socket, Handler handler) {
        this.socket = socket;
        this.handler = handler;
    }

    /** Never fails: a socket that cannot be opened is logged once, and tried again. */
    public static ControlServer start(Path socket, Handler handler) {
        ControlServer server = new ControlServer(socket.toAbsolutePath(), handler);
        server.thread.start();
        return server;
    }

    @Override
    public void close() {
        boolean ours = bound;
        thread.interrupt();
        if (ours && !socket.toFile().delete()) {
            LOG.debug("Cannot remove {}", socket);
        }
    }

    private void stayOpen() {
        try {
            for (boolean warned = false; ; warned = true) {
                try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
                    bind(server);
                    if (warned) {
                        LOG.info("The control socket {} is open", socket);
                    }
                    while (true) {
                        answer(server.accept());
                    }
                } catch (IOException failure) {
                    bound = false;
                    if (!warned && !thread.isInterrupted()) {
                        LOG.warn(
                                "Cannot open the control socket {} ({}), so `accept` and `forget` do not work; set control.socket to a short path that this user may write to",
                                socket,
                                failure.toString());
                    }
                }
                Thread.sleep(RETRY_MILLIS);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void bind(ServerSocketChannel server) throws IOException {
        Path folder = socket.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-x---")));
        }
        if (Files.exists(socket, LinkOption.NOFOLLOW_LINKS)) {
            removeLeftover();
        }
        server.bind(UnixDomainSocketAddress.of(socket));
        bound = true;
        Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-rw----"));
    }

    /** Only the socket of a daemon that has died may go. */
    private void removeLeftover() throws IOException {
        if (!Files.readAttributes(socket, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                .isOther()) {
            throw new IOException("it is no socket");
        }
        try (SocketChannel probe = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            throw new IOException("another daemon has it");
        } catch (ConnectException dead) {
            Files.delete(socket);
        }
    }

    private void answer(SocketChannel client) throws InterruptedException {
        try (client) {
            Messages.closeAfter(PATIENCE, client);
            String user =
                    client.getOption(ExtendedSocketOptions.SO_PEERCRED).user().getName();
            Order order = Messages.receive(client, Order.class);
            if (order.action() != null && order.vm() != null) {
                Messages.send(client, handler.carryOut(order, user));
            }
        } catch (IOException failure) {
            LOG.debug("A client of the control socket broke off: {}", failure.getMessage());
        }
    }
}
