package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.NetworkReading.Port;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The counters of every network device on the host, from {@code /proc/net/dev}. */
public final class NetworkDevices {
    private final Path root;
    private final Fields fields = new Fields();

    /** {@code root} holds {@code proc} and {@code sys}. */
    public NetworkDevices(Path root) {
        this.root = root;
    }

    /** By name, seen from the host's side. Empty if the file is out of reach. */
    public Map<String, Port> read() {
        Map<String, Port> ports = new LinkedHashMap<>();
        try (FileChannel file = FileChannel.open(root.resolve("proc/net/dev"))) {
            fields.readTable(file);
        } catch (IOException outOfReach) {
            return ports;
        }
        while (fields.nextLine()) {
            String name = fields.label();
            if (name != null) {
                ports.put(
                        name,
                        new Port(
                                name,
                                fields.number(),
                                fields.number(),
                                fields.number(),
                                fields.number(),
                                fields.skip(4).number(),
                                fields.number(),
                                fields.number(),
                                fields.number()));
            }
        }
        return ports;
    }

    /** Whether it is backed by hardware, unlike a bridge, bond, VLAN or tap. */
    public boolean isPhysical(String name) {
        return has(name, "device");
    }

    /** A macvtap counts as its guest does; a tap receives what its guest sends. */
    public boolean isMacvtap(String name) {
        return has(name, "macvtap");
    }

    public static Port reversed(Port port) {
        return new Port(
                port.name(),
                port.transmitBytes(),
                port.transmitPackets(),
                port.transmitErrors(),
                port.transmitDrops(),
                port.receiveBytes(),
                port.receivePackets(),
                port.receiveErrors(),
                port.receiveDrops());
    }

    private boolean has(String name, String entry) {
        // Unlike Path, File takes a name that the locale cannot encode.
        return new File(root.toFile(), "sys/class/net/" + name + "/" + entry).exists();
    }
}
