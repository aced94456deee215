package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one run of one VM: from the kernel each tick, and from libvirt when a sample is due. Only the sampling loop calls it. */
final class VmPoller implements AutoCloseable {
    /** Half a tick, so that a little jitter does not put a sample off by a whole one. */
    private static final double EARLY_SECONDS = 0.5;

    private static final int ALL_FALLBACKS = Statistics.CPU | Statistics.VCPUS | Statistics.INTERFACES;

    private final Schedule schedule;
    private final Supplier<Moment> clock;
    private final long number;
    private final GuestMemory memory = new GuestMemory();
    private final Idleness idleness = new Idleness();
    private final DiskReader disks;
    private Domain domain;
    private @Nullable KernelView kernel;
    private @Nullable VmQuery query;
    private VmQuery.@Nullable Answer lastAnswer;
    private @Nullable QemuReading qemu;
    private @Nullable JobReading job;
    private PressureReading pressure = PressureReading.UNKNOWN;
    private Deadline deadline;
    private Moment dueAt;
    private Moment refreshAt;
    private boolean arriving = true;
    private boolean monitorBusy;
    private long revisionRead = -1;
    private long samples;

    /** {@code number} counts the VMs seen before, and places this one's samples within the interval. The first is taken at once. */
    VmPoller(Domain domain, Schedule schedule, DiskReader disks, long number, Supplier<Moment> clock, Moment now) {
        this.domain = domain;
        this.schedule = schedule;
        this.disks = disks;
        this.number = number;
        this.clock = clock;
        deadline = new Deadline(schedule.timeoutSeconds());
        dueAt = now;
        refreshAt = now;
    }

    Domain domain() {
        return domain;
    }

    boolean seenByKernel() {
        return kernel != null && !kernel.ended();
    }

    /** Whether the kernel saw its QEMU end. Libvirt has yet to say what became of the domain. */
    boolean ended() {
        return kernel != null && kernel.ended();
    }

    void attach(KernelView view) {
        close();
        kernel = view;
    }

    /** Takes in the kernel's counters, and any answer that has come. */
    void observe(Moment now, Domain latest, Map<String, Port> hostPorts, @Nullable Moment listedAt) {
        domain = latest;
        // Until a VM has started or migrated in, libvirtd keeps the monitor to itself and makes any call wait 30 s.
        arriving &= domain.info().migrating() || domain.info().reasonName().equals("starting_up");
        collectAnswer();
        if (arriving) {
            dueAt = now;
        }
        boolean due = !arriving && isDue(now);
        if (kernel != null) {
            kernel.read(now, domain, hostPorts, due);
        }
        if (due) {
            deadline.tick(
                    now, monitorBusy || isBlocked(), query != null && query.state() == VmQuery.State.CALLING, listedAt);
        }
    }

    boolean wantsList() {
        return deadline.wantsList();
    }

    /** The call to make now, if any. {@code reread} asks for a domain's XML to be read again. */
    Optional<VmQuery> poll(Moment now, Consumer<UUID> reread) {
        if (query != null || arriving || !isDue(now) || ended() || isBlocked()) {
            return Optional.empty();
        }
        boolean refreshDue = now.secondsSince(refreshAt) >= 0;
        if (kernel != null && kernel.vcpusChanged()) {
            reread.accept(domain.uuid());
        } else if (kernel != null && refreshDue && samples > 0) {
            kernel.survey(domain);
        }
        idleness.observe(kernel == null ? Activity.UNKNOWN : kernel.takeActivity());
        VmQuery.Parts parts = parts(refreshDue || domain.revision() != revisionRead);
        if (qemu != null && bringsNoNews(parts)) {
            publish(now, qemu.disks());
            return Optional.empty();
        }
        query = new VmQuery(domain, parts, disks, clock);
        return Optional.of(query);
    }

    /** Without {@code stateKnown}, libvirt cannot say what the VM is doing now. */
    VmReading reading(boolean stateKnown, VmEvents events) {
        CpuReading cpu = kernel == null ? null : kernel.cpu();
        NetworkReading network = kernel == null ? null : kernel.network();
        Affinity affinity = kernel == null ? null : kernel.affinity();
        Silence silence = stateKnown ? deadline.silence() : Silence.LIBVIRT;
        if (lastAnswer != null && silence == Silence.NONE) {
            cpu = cpu == null ? lastAnswer.cpu() : cpu;
            network = network == null ? lastAnswer.network() : network;
        }
        return new VmReading(
                domain.definition(),
                domain.info(),
                cpu,
                network,
                qemu,
                job,
                pressure,
                affinity == null ? domain.xml().pins() : affinity,
                events,
                silence);
    }

    @Override
    public void close() {
        if (kernel != null) {
            kernel.close();
        }
    }

    private boolean isDue(Moment now) {
        return now.secondsSince(dueAt) >= -EARLY_SECONDS;
    }

    private boolean isBlocked() {
        return kernel != null && kernel.process().blocked();
    }

    private VmQuery.Parts parts(boolean refresh) {
        boolean round = refresh || (samples + number) % schedule.samplesPerRound() == 0;
        boolean askMemory =
                refresh || memory.moving() || (round && domain.definition().memoryPollSeconds() > 0);
        return new VmQuery.Parts(
                refresh,
                round,
                askMemory,
                round || jobRunning(),
                kernel == null ? ALL_FALLBACKS : kernel.missingGroups());
    }

    /** A halted guest that is still taken to report its memory is asked all the same, so that its silence shows. */
    private boolean bringsNoNews(VmQuery.Parts parts) {
        if (parts.refresh() || parts.fallbackGroups() != 0 || jobRunning()) {
            return false;
        }
        if (idleness.isHalted()) {
            return !(parts.memory() && memory.reporting() && domain.info().state() == VmInfo.RUNNING);
        }
        return idleness.isIdle() && !parts.round() && !parts.memory();
    }

    private boolean jobRunning() {
        return job != null && job.type() != 0;
    }

    private void collectAnswer() {
        VmQuery asked = query;
        VmQuery.State state = asked == null ? VmQuery.State.WAITING : asked.state();
        if (asked != null && state != VmQuery.State.WAITING && state != VmQuery.State.CALLING) {
            query = null;
            monitorBusy = state == VmQuery.State.BUSY;
            asked.answer().ifPresent(answer -> accept(asked, answer));
        }
    }

    private void accept(VmQuery asked, VmQuery.Answer answer) {
        lastAnswer = answer;
        idleness.confirm(qemu == null || !qemu.disks().equals(answer.disks()));
        if (asked.parts().refresh()) {
            revisionRead = asked.domain().revision();
            refreshAt = answer.at()
                    .plusSeconds(schedule.refreshSeconds() * (samples == 0 ? 1 - Schedule.phase(number) : 1));
        }
        if (asked.parts().job()) {
            job = answer.job();
        }
        if (asked.parts().memory()) {
            memory.accept(Objects.requireNonNullElse(answer.memory(), MemoryReading.UNKNOWN), answer.at(), domain);
        }
        publish(answer.at(), answer.disks());
    }

    private void publish(Moment at, List<DiskCounters> counters) {
        qemu = new QemuReading(
                at,
                counters,
                memory.latest(
                        domain,
                        kernel == null ? Unknown.VALUE : kernel.process().rssBytes()),
                portsBeyondKernel());
        pressure = kernel == null ? PressureReading.UNKNOWN : kernel.process().pressure();
        double interval = schedule.sampleSeconds();
        // Whole intervals are skipped after a delay, so VMs stay spread out when libvirt comes back.
        double intervals = Math.max(1, Math.ceil(at.secondsSince(dueAt) / interval + 0.5));
        dueAt = samples == 0 ? schedule.turnAfter(at, number) : dueAt.plusSeconds(interval * intervals);
        deadline = new Deadline(schedule.timeoutSeconds());
        samples++;
    }

    private List<Port> portsBeyondKernel() {
        NetworkReading seen = kernel == null ? null : kernel.network();
        NetworkReading all = lastAnswer == null ? null : lastAnswer.network();
        if (seen == null || all == null) {
            return List.of();
        }
        return all.ports().stream()
                .filter(port ->
                        seen.ports().stream().noneMatch(other -> other.name().equals(port.name())))
                .toList();
    }
}
