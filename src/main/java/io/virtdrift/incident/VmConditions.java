package io.virtdrift.incident;

import io.virtdrift.detect.Cause;
import io.virtdrift.reading.Crash;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.report.Severity;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Sample;
import io.virtdrift.sample.Unit;
import io.virtdrift.sample.Watch;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is wrong with one VM, and how badly. This is the one definition of trouble: the page, the API and the alert
 * rules all show it, and add only durations and what spans machines. What the platform does to a VM is critical, and what
 * its tenant can cause alone is a warning, unless a rule says otherwise.
 */
public final class VmConditions {
    private static final double STARVED_RATIO = 0.3;
    private static final double NOTABLE_CPU_LOSS_RATIO = 0.1;

    /** Low enough that each of several neighbours can be named. */
    private static final double NOTABLE_BLAME_RATIO = 0.1;

    /** A disk that is quicker than this wakes nobody, however much quicker it used to be. */
    private static final double CRITICAL_LATENCY_SECONDS = 0.02;

    /** Requests that come in bunches wait for a limit although their mean rate is well below it. */
    private static final double NEAR_LIMIT_RATIO = 0.25;

    private final Conditions conditions = new Conditions();
    private final DiskWatch disks = new DiskWatch();
    private HangWatch hang = new HangWatch();
    private boolean watched;

    /** {@code seenToAppear} is false for a VM that was there before we looked, whose state has an unknown age. */
    public VmConditions(boolean seenToAppear) {
        watched = seenToAppear;
    }

    public Conditions held() {
        return conditions;
    }

    /** {@code sample} is null when samples have stopped, as they do for a pause, a reboot or a migration. */
    public void observe(@Nullable Sample sample, @Nullable QemuReading qemu) {
        if (sample == null || qemu == null) {
            hang = new HangWatch();
        } else {
            hang.observe(sample, qemu.memory());
            disks.observe(qemu.disks());
        }
    }

    /** The present hang, if any, needs no more look. */
    public void dismissHang() {
        hang = new HangWatch();
        conditions.release(Kind.HUNG);
    }

    public List<Condition> decide(VmReport vm, Blame blame, Moment now) {
        conditions.begin(now);
        VmInfo info = vm.reading().info();
        boolean pausedByError =
                info.state() == VmInfo.PAUSED && info.reasonName().equals("io_error");
        disks.observe(vm.reading(), pausedByError, now);
        if (!vm.rule().watch()) {
            conditions.show(
                    info.active()
                            ? new Condition(Kind.IGNORED, "by rule " + vm.rule().number(), Double.NaN)
                            : new Condition(Kind.INACTIVE, stateInWords(info), Double.NaN));
        } else {
            addState(vm, pausedByError, now);
            addWhileRunning(vm, blame.losesToItself(vm.uuid()), now);
        }
        watched = true;
        return conditions.finish(!Double.isNaN(vm.cpu().usageRatio()) || vm.watch() == Watch.INACTIVE);
    }

    private void addState(VmReport vm, boolean pausedByError, Moment now) {
        VmInfo info = vm.reading().info();
        Crash crash = vm.marks().crash();
        double since = watched ? now.epochSeconds() : Double.NaN;
        if (crash != null && crash.isTroubleAt(now)) {
            conditions.show(crashed(vm, crash));
        } else if (pausedByError) {
            conditions.add(storageFailure(Kind.IO_ERROR, "paused by an I/O error", vm, since));
        } else if (vm.watch() == Watch.INACTIVE) {
            conditions.add(new Condition(Kind.INACTIVE, stateInWords(info), since));
        } else if (vm.watch() == Watch.PAUSED) {
            conditions.add(new Condition(Kind.PAUSED, stateInWords(info), since));
        } else if (vm.watch() == Watch.MIGRATING) {
            conditions.add(new Condition(Kind.MIGRATING, migration(vm.reading().job()), since));
        } else if (vm.watch() == Watch.UNOBSERVABLE) {
            QemuReading last = vm.reading().qemu();
            conditions.add(new Condition(
                    Kind.UNOBSERVABLE,
                    "no answer from " + (vm.reading().silence() == Silence.QEMU ? "its QEMU" : "libvirt")
                            + ", so it is not scored",
                    last == null ? Double.NaN : last.at().epochSeconds()));
        } else if (vm.reading().qemu() == null) {
            // Until its first answer after a restart of the daemon, nothing says that a silence has ended.
            conditions.carryOn(Kind.UNOBSERVABLE);
        }
        if (!pausedByError && !disks.failing().isEmpty()) {
            conditions.add(storageFailure(Kind.FAILING_REQUESTS, "requests have failed", vm, now.epochSeconds()));
        }
    }

    private void addWhileRunning(VmReport vm, boolean losesToItself, Moment now) {
        if (vm.watch() == Watch.SCORED || vm.watch() == Watch.WARMING_UP) {
            ModelConditions.add(conditions, vm.findings(), vm.marks(), now, found -> refined(found, vm, losesToItself));
            if (hang.isHung(conditions.holds(Kind.HUNG))) {
                conditions.add(new Condition(
                                Kind.HUNG,
                                "its heartbeat and its I/O have both stopped",
                                now.epochSeconds() - hang.quietSeconds())
                        .with(ofTenant(vm)));
            }
        }
        if (!losesToItself) {
            addSteal(vm);
        }
        addOwnDoings(vm);
        ModelConditions.addBurst(conditions, vm.burst());
    }

    private static Condition crashed(VmReport vm, Crash crash) {
        double since = crash.epochMillis() / 1e3;
        return switch (crash.cause()) {
            case QEMU -> new Condition(Kind.CRASHED, "its QEMU process died", since);
            case GUEST ->
                new Condition(
                                Kind.CRASHED,
                                vm.reading().info().reasonName().equals("watchdog")
                                        ? "its watchdog paused it"
                                        : "the guest panicked",
                                since)
                        .with(ofTenant(vm));
            case UNKNOWN, DISMISSED ->
                new Condition(Kind.CRASHED, "at an unknown time, before it was watched", Double.NaN).with(ofTenant(vm));
        };
    }

    /** Errors from before the daemon listened name no disk, which leaves no doubt only if the VM has just one. */
    private Condition storageFailure(Kind kind, String what, VmReport vm, double since) {
        List<VmDefinition.Disk> all = vm.reading().definition().disks();
        List<VmDefinition.Disk> failing = disks.failing().isEmpty() && all.size() == 1 ? all : disks.failing();
        if (failing.isEmpty()) {
            return new Condition(kind, what + "; its storage may be full or out of reach", since);
        }
        String where = failing.stream().map(DiskWatch::describe).collect(Collectors.joining(" and "));
        return new Condition(kind, what + " at " + where + (disks.isOutOfSpace() ? ", for want of space" : ""), since)
                .blaming(failing.get(0).backend());
    }

    private Condition refined(Condition found, VmReport vm, boolean losesToItself) {
        if (found.kind() == Kind.WARMING_UP) {
            return new Condition(Kind.WARMING_UP, found.text() + vm.origin().progress(), found.sinceEpochSeconds());
        }
        if (found.kind() == Kind.SILENT || found.kind() == Kind.MEMORY_NEARLY_FULL) {
            return found.with(ofTenant(vm));
        }
        if (found.kind() != Kind.SLOWED) {
            return found;
        }
        Cause leading = vm.findings().assessment().causes().get(0);
        if (losesToItself && leading.metric().equals(Feature.CPU_STEAL_RATIO.metric())) {
            return new Condition(Kind.ANOMALOUS, found.text(), found.sinceEpochSeconds());
        }
        return isLatency(leading) ? slowStorage(found, vm) : found;
    }

    private Condition slowStorage(Condition slowed, VmReport vm) {
        VmDefinition.Disk disk = disks.slowest(vm.reading().definition()).orElse(null);
        Limit.Use near = vm.limits().stream()
                .filter(use ->
                        disk != null && use.limit().device().equals(disk.target()) && use.ratio() >= NEAR_LIMIT_RATIO)
                .findFirst()
                .orElse(null);
        String text = slowed.text() + (disk == null ? "" : "; it waits for " + DiskWatch.describe(disk));
        if (near != null) {
            return new Condition(
                    Kind.SLOWED,
                    text + ", perhaps for its limit of " + LimitWords.rate(near.limit()),
                    slowed.sinceEpochSeconds());
        }
        boolean critical = Stream.concat(
                        vm.findings().assessment().leading().stream(),
                        vm.findings().ongoing().stream().flatMap(episode -> episode.peak().causes().stream()))
                .anyMatch(cause -> isLatency(cause) && cause.observed() >= CRITICAL_LATENCY_SECONDS);
        return new Condition(
                Kind.SLOWED,
                critical ? Severity.CRITICAL : Severity.WARNING,
                text,
                slowed.sinceEpochSeconds(),
                disk == null ? null : disk.backend());
    }

    private void addSteal(VmReport vm) {
        double steal = vm.cpu().stealRatio();
        boolean starved = conditions.reaches(Kind.STARVED, steal, STARVED_RATIO);
        if (starved || conditions.reaches(Kind.LOSING_CPU, steal, NOTABLE_CPU_LOSS_RATIO)) {
            String blamed = vm.suspects().isEmpty()
                    ? "no neighbour stands out"
                    : "the likeliest cause is " + vm.suspects().get(0).vm().describe();
            // A VM that is starved no longer has been losing CPU all along.
            conditions.add(new Condition(
                    starved ? Kind.STARVED : Kind.LOSING_CPU,
                    "waits for a host CPU " + Unit.RATIO.format(steal) + " of the time; " + blamed,
                    conditions.since(Kind.STARVED)));
        }
    }

    private void addOwnDoings(VmReport vm) {
        if (conditions.reaches(Kind.SUSPECT, vm.suspectRatio(), NOTABLE_BLAME_RATIO)) {
            conditions.add(
                    Kind.SUSPECT,
                    "bears " + Unit.RATIO.format(vm.suspectRatio()) + " of the blame for the CPU that other VMs lose");
        }
        if (conditions.reaches(Kind.THROTTLED, vm.cpu().throttledRatio(), NOTABLE_CPU_LOSS_RATIO)) {
            conditions.add(
                    Kind.THROTTLED,
                    "held back by its own CPU quota "
                            + Unit.RATIO.format(vm.cpu().throttledRatio()) + " of the time");
        }
        for (Limit.Use use : vm.limits()) {
            if (conditions.reaches(Kind.AT_LIMIT, use.ratio(), Limit.Use.AT_LIMIT_RATIO)) {
                conditions.add(
                        Kind.AT_LIMIT,
                        LimitWords.device(use.limit()) + " is at its limit of " + LimitWords.rate(use.limit()));
                return;
            }
        }
    }

    private static Severity ofTenant(VmReport vm) {
        return vm.rule().page() ? Severity.CRITICAL : Severity.WARNING;
    }

    private static boolean isLatency(Cause cause) {
        return cause.metric().equals(Feature.DISK_LATENCY_SECONDS.metric());
    }

    private static String stateInWords(VmInfo info) {
        String reason = info.reasonName().equals("unknown") ? "" : " (" + info.reasonName() + ")";
        return (info.stateName() + reason).replace('_', ' ');
    }

    private static String migration(@Nullable JobReading job) {
        return job == null || !job.migrating()
                ? "not scored meanwhile"
                : Unit.RATIO.format(1
                                - (double) job.memory().remainingBytes()
                                        / job.memory().totalBytes()) + " of its memory copied";
    }
}
