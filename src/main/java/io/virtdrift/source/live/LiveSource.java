package io.virtdrift.source.live;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Source;
import io.virtdrift.source.live.host.HostPorts;
import io.virtdrift.source.live.host.HostSampler;
import io.virtdrift.source.live.kernel.NetworkDevices;
import io.virtdrift.source.live.libvirt.LibvirtCollector;
import io.virtdrift.source.live.libvirt.LibvirtOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The real host. Its threads start with the first reading, so a start-up that fails has touched nothing. */
public final class LiveSource implements Source {
    private static final Path ROOT = Path.of("/");

    private final Supplier<Collectors> start;
    private final NetworkDevices devices = new NetworkDevices(ROOT);
    private final HostPorts ports = new HostPorts(devices);
    private @Nullable Collectors running;
    private @Nullable Moment packetsReadAt;

    private record Collectors(LibvirtCollector libvirt, HostSampler host) {}

    public LiveSource(LibvirtOptions options, Supplier<Moment> clock) {
        start = () -> new Collectors(
                new LibvirtCollector(options, ROOT, clock),
                new HostSampler(options.sampleInterval(), ports::uplinks, ROOT, clock));
    }

    @Override
    public Readings read(Moment now) {
        if (running == null) {
            running = start.get();
        }
        // The daemon counts as ready once the host has been read, and should not before it knows of the VMs.
        HostReading host =
                running.libvirt().starting(now) ? null : running.host().latest(now);
        Map<String, Port> hostPorts = devices.read();
        packetsReadAt = hostPorts.isEmpty() ? packetsReadAt : now;
        LibvirtCollector.Result libvirt = running.libvirt().read(now, hostPorts);
        List<CollectorStatus> collectors = new ArrayList<>(libvirt.collectors());
        collectors.add(running.host().status(now));
        collectors.add(new CollectorStatus(
                "packets",
                !hostPorts.isEmpty(),
                packetsReadAt,
                "/proc/net/dev cannot be read, so short bursts are missed. Check that /proc is mounted."));
        return new Readings(
                now,
                libvirt.up(),
                libvirt.vms(),
                libvirt.pools(),
                host,
                ports.ingress(now, hostPorts, libvirt.vms()),
                null,
                collectors);
    }

    @Override
    public void close() {
        if (running != null) {
            running.libvirt().close();
            running.host().close();
        }
    }
}
