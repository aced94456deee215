package io.virtdrift.collect.libvirt;

import io.virtdrift.model.CpuReading;
import io.virtdrift.model.DiskCounters;
import io.virtdrift.model.JobReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.NetworkReading;
import io.virtdrift.model.NetworkReading.Port;
import io.virtdrift.model.PressureReading;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.Unknown;
import io.virtdrift.model.VmReading;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one run of one VM: from the kernel each second, and from libvirt when a sample is due. Only the sampling loop calls it. */
final class VmPoller implements AutoCloseable {
    /** Half a tick, so that a little jitter does not put a sample off by a whole one. */
    private static final double EARLY_SECONDS = 0.5;

    /** One more reading after the guest stops running picks up the requests that were still in flight. */
    private static final int STILL_SAMPLES_BEFORE_SKIPPING = 2;

    /** How often to look for a job that sent no event, and for a guest that may have begun to report its memory. */
    private static final int SAMPLES_PER_LOOK = 4;

    private final Pace pace;
    private final double phase;
    private final GuestMemory memory = new GuestMemory();
    private Domain domain;
    private @Nullable KernelView kernel;
    private boolean ended;
    private @Nullable Errand errand;
    private Question.@Nullable Answer lastAnswer;
    private @Nullable QemuReading qemu;
    private @Nullable JobReading job;
    private PressureReading pressure = PressureReading.UNKNOWN;
    private Moment dueAt;
    private Moment refreshAt;
    private long revisionRead = -1;
    private long samples;
    private long runNanosAtSample = Unknown.VALUE;
    private int stillSamples;

    /** {@code phase}, from 0 to 1, places its samples within the interval. The first is taken at once. */
    VmPoller(Domain domain, Pace pace, double phase, Moment now) {
        this.domain = domain;
        this.pace = pace;
        this.phase = phase;
        dueAt = now;
        refreshAt = now;
    }

    Domain domain() {
        return domain;
    }

    boolean seenByKernel() {
        return kernel != null && !ended;
    }

    void attach(KernelView view) {
        close();
        kernel = view;
        ended = false;
    }

    /** Takes in the kernel's counters, and any answer that has come. */
    void observe(Moment now, Domain latest, Map<String, Port> hostPorts) {
        domain = latest;
        ended = kernel != null && !kernel.read(now, domain, hostPorts);
        if (errand != null && errand.done()) {
            Question.Answer answer = errand.answer();

            if (answer != null) {
                accept(errand.question(), answer);
            }
            errand = null;
        }
    }

    /** The call to make now, if any. {@code reread} asks the inventory to look at a domain again. */
    Optional<Errand> poll(Moment now, Consumer<UUID> reread) {
        if (errand != null
                || ended
                || now.secondsSince(dueAt) < -EARLY_SECONDS
                || (kernel != null && kernel.process().blocked())) {
            return Optional.empty();
        }
        if (domain.info().reasonName().equals("starting_up")) {
            // Libvirtd keeps the monitor to itself until the VM has started.
            dueAt = now;
            return Optional.empty();
        }
        boolean refreshDue = now.secondsSince(refreshAt) >= 0;
        if (kernel != null && kernel.vcpusChanged()) {
            reread.accept(domain.uuid());
        } else if (kernel != null && refreshDue && samples > 0) {
            kernel.survey(domain);
        }
        long runNanos = kernel == null ? Unknown.VALUE : kernel.runNanos();
        stillSamples = !Unknown.is(runNanos) && runNanos == runNanosAtSample ? stillSamples + 1 : 0;
        runNanosAtSample = runNanos;
        Question question = question(refreshDue || domain.revision() != revisionRead);
        if (qemu != null && bringsNoNews(question)) {
            publish(now, qemu.disks());
            return Optional.empty();
        }
        errand = new Errand(question, qemu == null ? List.of() : qemu.disks());
        return Optional.of(errand);
    }

    /** Empty once QEMU has ended, until libvirt says what became of the domain. */
    Optional<VmReading> reading(Moment now, boolean libvirtUp) {
        if (ended) {
            return Optional.empty();
        }
        CpuReading cpu = kernel == null ? null : kernel.cpu();
        NetworkReading network = kernel == null ? null : kernel.network();
        // An answer is collected at the tick after its question, which is no delay of the VM's.
        boolean timedOut = !libvirtUp || now.secondsSince(dueAt) > pace.timeoutSeconds() + 1;
        if (lastAnswer != null && !timedOut) {
            cpu = cpu == null ? lastAnswer.cpu() : cpu;
            network = network == null ? lastAnswer.network() : network;
        }
        return Optional.of(
                new VmReading(domain.definition(), domain.info(), cpu, network, qemu, job, pressure, timedOut));
    }

    @Override
    public void close() {
        if (kernel != null) {
            kernel.close();
        }
    }

    private Question question(boolean everything) {
        boolean look = samples % SAMPLES_PER_LOOK == 0;
        int fallbackGroups = (kernel == null || kernel.cpu() == null ? Statistics.CPU | Statistics.VCPUS : 0)
                | (kernel == null || kernel.network() == null ? Statistics.INTERFACES : 0);
        boolean askMemory =
                memory.worthReading(samples) || (look && domain.definition().memoryPollSeconds() > 0);
        return new Question(domain, everything, askMemory, everything || look || jobRunning(), fallbackGroups);
    }

    /** A guest that has not executed one instruction has made no disk request, and no report of its memory. */
    private boolean bringsNoNews(Question question) {
        return stillSamples >= STILL_SAMPLES_BEFORE_SKIPPING
                && !question.everything()
                && question.fallbackGroups() == 0
                && !jobRunning();
    }

    private boolean jobRunning() {
        return job != null && job.type() != 0;
    }

    private void accept(Question question, Question.Answer answer) {
        lastAnswer = answer;
        if (question.everything()) {
            revisionRead = question.domain().revision();
            refreshAt = answer.at().plusSeconds(pace.refreshSeconds() * (samples == 0 ? 1 - phase : 1));
        }
        if (question.job()) {
            job = answer.job();
        }
        if (answer.memory() != null) {
            memory.accept(answer.memory(), answer.at(), domain.definition().memoryPollSeconds());
        }
        publish(answer.at(), answer.disks());
    }

    private void publish(Moment at, List<DiskCounters> disks) {
        qemu = new QemuReading(
                at,
                disks,
                memory.latest(
                        domain,
                        kernel == null ? Unknown.VALUE : kernel.process().rssBytes()));

        pressure = kernel == null ? PressureReading.UNKNOWN : kernel.process().pressure();
        double interval = pace.sampleSeconds();
        // Whole intervals are skipped after a delay, so VMs stay spread out when libvirt comes back.
        double intervals = Math.max(1, Math.ceil(at.secondsSince(dueAt) / interval + 0.5));
        dueAt = samples == 0
                ? at.plusSeconds(Math.floor(interval * (0.5 + phase)))
                : dueAt.plusSeconds(interval * intervals);
        samples++;
    }
}
