package io.virtdrift.serve.haproxy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers HAProxy's agent-check. One thread serves all connections and waits for none, so slow ones hold up nobody. */
public final class AgentCheckServer implements AutoCloseable {
    static final int MOST_LINE_BYTES = 512;
    static final int MOST_CONNECTIONS = 256;

    /** Under HAProxy's default of 2 s between checks, so that a server with no agent-send still gets its reply. */
    static final long PATIENCE_MILLIS = 1000;

    private static final int BACKLOG = 1024;
    private static final Logger LOG = LoggerFactory.getLogger(AgentCheckServer.class);

    private final ServerSocketChannel listener;
    private final Selector selector;
    private final AgentCheck check;
    private final Thread thread = new Thread(this::serve, "agent-check");

    /** The connections that have yet to finish their line, oldest first. */
    private final Set<Caller> waiting = new LinkedHashSet<>();

    private volatile boolean closed;

    private static final class Caller {
        final SocketChannel channel;
        final ByteBuffer received = ByteBuffer.allocate(MOST_LINE_BYTES);
        final long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);

        Caller(SocketChannel channel) {
            this.channel = channel;
        }
    }

    private AgentCheckServer(ServerSocketChannel listener, Weights weights) throws IOException {
        this.listener = listener;
        check = new AgentCheck(weights);
        selector = Selector.open();
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    public static AgentCheckServer start(InetSocketAddress address, Weights weights) {
        try {
            AgentCheckServer server = new AgentCheckServer(listen(address), weights);
            server.thread.setDaemon(true);
            server.thread.start();
            return server;
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + " ("
                            + failure.getMessage() + "); stop what uses the port, or change haproxy.listen-address",
                    failure);
        }
    }

    public int port() {
        return listener.socket().getLocalPort();
    }

    @Override
    public void close() {
        closed = true;
        selector.wakeup();
        try {
            thread.join(PATIENCE_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static ServerSocketChannel listen(InetSocketAddress address) throws IOException {
        ServerSocketChannel listener = ServerSocketChannel.open();
        try {
            return listener.bind(address, BACKLOG);
        } catch (IOException failure) {
            listener.close();
            throw failure;
        }
    }

    private void serve() {
        try (listener;
                selector) {
            while (!closed) {
                selector.select(this::handle, waiting.isEmpty() ? 0 : PATIENCE_MILLIS / 10);
                while (!waiting.isEmpty() && System.nanoTime() - oldest().deadlineNanos > 0) {
                    reply(oldest(), AgentCheck.NEUTRAL_PERCENT);
                }
            }
            List.copyOf(waiting).forEach(caller -> reply(caller, AgentCheck.NEUTRAL_PERCENT));
        } catch (IOException failure) {
            LOG.error("The agent-check port has stopped answering; restart virtdrift.", failure);
        }
    }

    private void handle(SelectionKey key) {
        if (key.attachment() instanceof Caller caller) {
            read(caller);
            return;
        }
        try {
            SocketChannel channel = listener.accept();
            if (channel != null) {
                admit(new Caller(channel));
            }
        } catch (IOException failure) {
            // Out of descriptors, most likely. The port stays ready, so without a pause this would spin.
            LOG.debug("Cannot accept an agent-check: {}", failure.toString());
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS / 10));
        }
    }

    private void admit(Caller caller) throws IOException {
        if (waiting.size() == MOST_CONNECTIONS) {
            reply(oldest(), AgentCheck.NEUTRAL_PERCENT);
        }
        waiting.add(caller);
        caller.channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, caller);
        read(caller);
    }

    private void read(Caller caller) {
        try {
            boolean ended = caller.channel.read(caller.received) < 0;
            String text = new String(caller.received.array(), 0, caller.received.position(), UTF_8);
            int newline = text.indexOf('\n');
            if (newline >= 0 || ended) {
                String line = newline >= 0 ? text.substring(0, newline) : text;
                reply(caller, check.percent(line));
            } else if (!caller.received.hasRemaining()) {
                reply(caller, AgentCheck.NEUTRAL_PERCENT);
            }
        } catch (IOException failure) {
            reply(caller, AgentCheck.NEUTRAL_PERCENT);
        }
    }

    /** Five bytes always fit in a new connection's send buffer, so a client that never reads cannot block this. */
    private void reply(Caller caller, int percent) {
        waiting.remove(caller);
        try (SocketChannel channel = caller.channel) {
            channel.write(US_ASCII.encode(percent + "%\n"));
        } catch (IOException failure) {
            LOG.debug("An agent-check left before its reply: {}", failure.toString());
        }
    }

    private Caller oldest() {
        return waiting.iterator().next();
    }
}
