package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.source.live.kernel.NetworkDevices;
import io.virtdrift.source.live.kernel.QemuProcess;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the kernel says of one VM. A reading is null where libvirt has to supply it. */
final class KernelView implements AutoCloseable {
    /** Besides at each sample. It keeps the counters in a scrape fresh enough for a one-minute rate. */
    private static final double CPU_SECONDS = 4.5;

    /** A VM that wanted less of a CPU than this neither takes nor loses any worth naming, wherever it runs. */
    private static final double LEAST_DEMAND_CPUS = 0.04;

    private final QemuProcess process;
    private final NetworkDevices devices;
    private final Set<String> seenAsGuestDoes = new HashSet<>();
    private @Nullable CpuReading cpu;
    private @Nullable CpuReading cpuAtSample;
    private @Nullable NetworkReading network;
    private @Nullable Affinity affinity;
    private @Nullable Moment cpuReadAt;
    private boolean ended;
    private boolean allPortsSeen;
    private long revision = -1;
    private long ioNanosAtSample = Unknown.VALUE;
    private int vcpus;

    KernelView(QemuProcess process, NetworkDevices devices) {
        this.process = process;
        this.devices = devices;
    }

    /** Called each tick. Packets are read each time, because bursts are short. */
    void read(Moment now, Domain domain, Map<String, Port> hostPorts, boolean sampleDue) {
        boolean changed = domain.revision() != revision;
        if (changed) {
            survey(domain);
        }
        if (changed || sampleDue || cpuReadAt == null || now.secondsSince(cpuReadAt) >= CPU_SECONDS) {
            cpuReadAt = now;
            CpuReading reading = process.read(now);
            ended = reading == null;
            cpu = reading == null || reading.vcpus().isEmpty() ? null : reading;
        }
        List<VmDefinition.Nic> nics = domain.definition().nics();
        List<Port> ports = new ArrayList<>(nics.size());
        for (VmDefinition.Nic nic : nics) {
            Port port = hostPorts.get(nic.target());
            if (port != null) {
                ports.add(seenAsGuestDoes.contains(nic.target()) ? port : NetworkDevices.reversed(port));
            }
        }
        allPortsSeen = ports.size() == nics.size();
        network = allPortsSeen || !ports.isEmpty() ? new NetworkReading(now, ports) : null;
    }

    /** Looks for its threads, groups and kinds of port afresh. */
    void survey(Domain domain) {
        revision = domain.revision();
        vcpus = process.findVcpus();
        process.findCgroups(domain.xml().hasQuota());
        affinity = process.affinity().orElse(null);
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

    /** Marks a sample, and returns what its threads did since the last. */
    Activity takeActivity() {
        CpuReading before = cpuAtSample;
        long ioNanosBefore = ioNanosAtSample;
        cpuAtSample = cpu;
        ioNanosAtSample = process.ioThreadNanos();
        if (before == null || cpu == null) {
            return Activity.UNKNOWN;
        }
        double nanos = 1e9 * cpu.at().secondsSince(before.at());
        Activity activity = new Activity(
                (total(cpu, CpuReading.Vcpu::runNanos) - total(before, CpuReading.Vcpu::runNanos)) / nanos,
                (total(cpu, CpuReading.Vcpu::delayNanos) - total(before, CpuReading.Vcpu::delayNanos)) / nanos,
                (Unknown.scaled(ioNanosAtSample, 1) - Unknown.scaled(ioNanosBefore, 1)) / nanos);
        if (activity.runCpus() + activity.delayCpus() > LEAST_DEMAND_CPUS) {
            affinity = process.affinity().orElse(null);
        }
        return activity;
    }

    private static long total(CpuReading reading, ToLongFunction<CpuReading.Vcpu> counter) {
        return reading.vcpus().stream().mapToLong(counter).sum();
    }

    /** The bulk statistics that libvirt has to supply. */
    int missingGroups() {
        return (cpu == null ? Statistics.CPU | Statistics.VCPUS : 0) | (allPortsSeen ? 0 : Statistics.INTERFACES);
    }

    boolean ended() {
        return ended;
    }

    @Nullable
    CpuReading cpu() {
        return cpu;
    }

    /** The ports that the kernel has. Those of vhost-user are not among them. */
    @Nullable
    NetworkReading network() {
        return network;
    }

    @Nullable
    Affinity affinity() {
        return affinity;
    }

    QemuProcess process() {
        return process;
    }

    @Override
    public void close() {
        process.close();
    }
}
