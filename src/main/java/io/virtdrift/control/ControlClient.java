package io.virtdrift.control;

import io.virtdrift.support.UnavailableException;
import java.io.IOException;
import java.net.BindException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;

/** Takes an order to the daemon on this host. */
public final class ControlClient {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private ControlClient() {}

    public static Order.Reply send(Path socket, Order order) {
        try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            Messages.closeAfter(PATIENCE, channel);
            channel.connect(UnixDomainSocketAddress.of(socket));
            Messages.send(channel, order);
            return Messages.receive(channel, Order.Reply.class);
        } catch (BindException denied) {
            throw new UnavailableException(
                    "cannot use " + socket + " (" + denied.getMessage()
                            + "); run this as root, or as a member of the group that owns it",
                    denied);
        } catch (ClosedChannelException silent) {
            throw new UnavailableException(
                    "the daemon at " + socket + " did not answer within " + PATIENCE.toSeconds()
                            + " s; check that it is not hung",
                    silent);
        } catch (IOException failure) {
            throw new UnavailableException(
                    "no daemon answers at " + socket + " (" + failure.getMessage()
                            + "); run this on the VM's host, check the daemon's log, or give its --control.socket",
                    failure);
        }
    }
}
