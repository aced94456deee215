package io.virtdrift.source.live.host;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.VmReading;
import io.virtdrift.source.live.kernel.NetworkDevices;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Picks out the ports by which packets enter the host, so that none is counted again on a bridge, bond or VLAN. */
public final class HostPorts {
    private final NetworkDevices devices;
    private final Map<String, Boolean> physical = new HashMap<>();
    private volatile NetworkReading uplinks = new NetworkReading(new Moment(0, 0), List.of());

    public HostPorts(NetworkDevices devices) {
        this.devices = devices;
    }

    /** Returns the uplinks and the VMs' ports, seen from the host's side. */
    public NetworkReading ingress(Moment now, Map<String, Port> all, List<VmReading> vms) {
        physical.keySet().retainAll(all.keySet());
        Map<String, Port> ingress = new LinkedHashMap<>();
        for (VmReading vm : vms) {
            NetworkReading network = vm.network();
            // A port that libvirt reads once per interval would look like a burst each time.
            if (network != null && network.at().equals(now)) {
                network.ports().forEach(port -> ingress.put(port.name(), NetworkDevices.reversed(port)));
            }
        }
        List<Port> outward = all.values().stream()
                .filter(port -> physical.computeIfAbsent(port.name(), devices::isPhysical))
                .toList();
        if (outward.isEmpty()) {
            // In a container no port is physical.
            outward = all.values().stream()
                    .filter(port -> !port.name().equals("lo") && !ingress.containsKey(port.name()))
                    .toList();
        }
        uplinks = new NetworkReading(now, outward);
        outward.forEach(port -> ingress.put(port.name(), port));
        return new NetworkReading(now, List.copyOf(ingress.values()));
    }

    /** As of the last tick. Any thread may ask. */
    public NetworkReading uplinks() {
        return uplinks;
    }
}
