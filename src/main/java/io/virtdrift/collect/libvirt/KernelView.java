package io.virtdrift.collect.libvirt;

import io.virtdrift.collect.kernel.NetworkDevices;
import io.virtdrift.collect.kernel.QemuProcess;
import io.virtdrift.model.CpuReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.NetworkReading;
import io.virtdrift.model.NetworkReading.Port;
import io.virtdrift.model.Unknown;
import io.virtdrift.model.VmDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the kernel says of one VM each second. A reading is null where libvirt has to supply it. */
final class KernelView implements AutoCloseable {
    private final QemuProcess process;
    private final NetworkDevices devices;
    private final Set<String> seenAsGuestDoes = new HashSet<>();
    private @Nullable CpuReading cpu;
    private @Nullable NetworkReading network;
    private long revision = -1;
    private int vcpus;

    KernelView(QemuProcess process, NetworkDevices devices) {
        this.process = process;
        this.devices = devices;
    }

    /** Returns false once QEMU has ended. */
    boolean read(Moment now, Domain domain, Map<String, Port> hostPorts) {
        if (domain.revision() != revision) {
            survey(domain);
        }
        CpuReading reading = process.read(now);
        cpu = reading == null || reading.vcpus().isEmpty() ? null : reading;
        List<Port> ports = new ArrayList<>(domain.definition().nics().size());
        for (VmDefinition.Nic nic : domain.definition().nics()) {
            Port port = hostPorts.get(nic.target());
            if (port != null) {
                ports.add(seenAsGuestDoes.contains(nic.target()) ? port : NetworkDevices.reversed(port));
            }
        }
        network = ports.size() == domain.definition().nics().size() ? new NetworkReading(now, ports) : null;
        return reading != null;
    }

    /** Looks for its threads, groups and kinds of port afresh. */
    void survey(Domain domain) {
        revision = domain.revision();
        vcpus = process.findVcpus();
        process.findCgroups(domain.xml().hasQuota());
        seenAsGuestDoes.clear();
        domain.definition().nics().stream()
                .filter(nic -> nic.type().equals("direct") || devices.isMacvtap(nic.target()))
                .forEach(nic -> seenAsGuestDoes.add(nic.target()));
    }

    /** Libvirt sends no event when a vCPU is plugged in. */
    boolean vcpusChanged() {
        int before = vcpus;
        if (process.threadsChanged()) {
            vcpus = process.findVcpus();
        }
        return vcpus != before;
    }

    /** The vCPUs' total run time, which stands still only if the guest executes nothing. */
    long runNanos() {
        return cpu == null
                ? Unknown.VALUE
                : cpu.vcpus().stream().mapToLong(CpuReading.Vcpu::runNanos).reduce(0, Unknown::sum);
    }

    @Nullable
    CpuReading cpu() {
        return cpu;
    }

    @Nullable
    NetworkReading network() {
        return network;
    }

    QemuProcess process() {
        return process;
    }

    @Override
    public void close() {
        process.close();
    }
}
