package io.virtdrift.cli.doctor;

import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmReading;
import io.virtdrift.settings.Settings;
import io.virtdrift.source.live.kernel.QemuProcess;
import io.virtdrift.source.live.kernel.QemuProcesses;
import io.virtdrift.source.live.libvirt.CallFailure;
import io.virtdrift.source.live.libvirt.LibvirtCollector;
import io.virtdrift.support.Clocks;
import io.virtdrift.support.Text;
import io.virtdrift.support.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Checks the library, the socket, and what can be seen of the VMs behind it. */
public final class LibvirtChecks {
    private static final int MOST_LISTED = 10;

    private LibvirtChecks() {}

    public static List<Finding> run(Settings.Libvirt settings) {
        List<Finding> findings = new ArrayList<>();
        List<VmDefinition> running = List.of();
        Finding library = Finding.ok("library", "libvirt's client library loads");
        FutureTask<LibvirtCollector.Glance> listing =
                new FutureTask<>(() -> LibvirtCollector.glance(settings.uri(), Clocks::now));
        Threads.named("libvirt-check").newThread(listing).start();
        try {
            LibvirtCollector.Glance glance = listing.get(2 * settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
            running = glance.vms().stream()
                    .filter(vm -> vm.info().active())
                    .map(VmReading::definition)
                    .toList();
            findings.addAll(List.of(
                    library,
                    Finding.ok(
                            "socket",
                            settings.uri() + " opens read-only for " + System.getProperty("user.name") + ", with "
                                    + Text.counted(running.size(), "VM") + " running"),
                    memoryPolling(running)));
            sharedDisks(glance, settings.riskDiskStalls()).ifPresent(findings::add);
        } catch (TimeoutException | InterruptedException silent) {
            findings.addAll(List.of(
                    library,
                    Finding.fail(
                            "socket",
                            settings.uri() + " does not answer",
                            "restart libvirtd or virtqemud; the VMs keep running")));
        } catch (ExecutionException failed) {
            if (!(failed.getCause() instanceof CallFailure failure)) {
                throw new IllegalStateException(failed);
            }
            if (!failure.noLibrary()) {
                findings.add(library);
            }
            findings.add(Finding.fail(
                    failure.noLibrary() ? "library" : "socket",
                    String.valueOf(failure.getMessage()),
                    failure.remedy()));
        }
        findings.add(schedstats(settings, running));
        return findings;
    }

    static Optional<Finding> sharedDisks(LibvirtCollector.Glance glance, boolean riskDiskStalls) {
        if (!glance.countersTouchStorage()) {
            return Optional.empty();
        }
        return Optional.of(
                riskDiskStalls
                        ? Finding.warn(
                                "shared disks",
                                "libvirt.risk-disk-stalls is on, so with this libvirt a reading can freeze a VM whose storage stalls",
                                "turn it off, at the price of disk figures for VMs on shared storage")
                        : Finding.warn(
                                "shared disks",
                                "this libvirt cannot read them safely, so VMs on shared storage have no disk figures, and its slowness is unseen",
                                "set libvirt.risk-disk-stalls = true, if a VM may freeze for as long as its storage stalls"));
    }

    private static Finding memoryPolling(List<VmDefinition> running) {
        List<VmDefinition> unpolled =
                running.stream().filter(vm -> vm.memoryPollSeconds() == 0).toList();
        if (unpolled.isEmpty()) {
            return Finding.ok("guest memory", "every running VM is polled for its memory use");
        }
        String commands = unpolled.stream()
                .limit(MOST_LISTED)
                .map(vm -> "\n  virsh dommemstat " + vm.uuid() + " --period 10 --live --config  # "
                        + Text.printable(vm.name()))
                .collect(Collectors.joining());
        return Finding.warn(
                "guest memory",
                unpolled.size() + " of " + running.size()
                        + " running VMs are not polled, so their memory use and leaks are unseen",
                "turn polling on (a VM needs a virtio balloon and its driver; leave out --config for a transient VM):"
                        + commands + (unpolled.size() > MOST_LISTED ? "\n  and likewise for the rest" : ""));
    }

    private static Finding schedstats(Settings.Libvirt settings, List<VmDefinition> running) {
        QemuProcesses processes = new QemuProcesses(Path.of("/"));
        if (!processes.kernelKeepsSchedstats()) {
            return Finding.warn(
                    "schedstats",
                    "the kernel does not count run-queue waits, so steal and noisy neighbours are unseen",
                    "use a kernel built with CONFIG_SCHEDSTATS, or boot with delayacct");
        }
        if (!settings.kernelReadings()) {
            return Finding.ok("schedstats", "not read, because libvirt.kernel-readings is off");
        }
        Map<UUID, QemuProcess> found =
                processes.open(running.stream().map(VmDefinition::uuid).collect(Collectors.toSet()));
        found.values().forEach(QemuProcess::close);
        if (found.size() < running.size()) {
            return Finding.warn(
                    "schedstats",
                    (running.size() - found.size()) + " of " + running.size()
                            + " QEMUs are out of reach, so they cost more to read and short bursts are missed",
                    "run on the VMs' host, in its PID and network namespaces, with /run/libvirt/qemu readable and /proc mounted without hidepid");
        }
        return Finding.ok("schedstats", "the kernel counts run-queue waits, and every running QEMU is in reach");
    }
}
