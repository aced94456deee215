package io.virtdrift.engine;

import io.virtdrift.allocation.VmWeight;
import io.virtdrift.anomaly.neighbours.Blame;
import io.virtdrift.anomaly.neighbours.Contender;
import io.virtdrift.features.Arrivals;
import io.virtdrift.features.CpuUse;
import io.virtdrift.features.Features;
import io.virtdrift.features.LimitUses;
import io.virtdrift.model.Cause;
import io.virtdrift.model.CpuReading;
import io.virtdrift.model.CpuShare;
import io.virtdrift.model.Feature;
import io.virtdrift.model.Findings;
import io.virtdrift.model.Limit;
import io.virtdrift.model.Moment;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.VmDefinition;
import io.virtdrift.model.VmInfo;
import io.virtdrift.model.VmReading;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Follows one active VM from reading to reading, and decides which of them make a sample. */
final class VmTracker {
    private final Learner learner;
    private final BurstMeter bursts = new BurstMeter(Arrivals.atVm());
    private VmWeight weight = new VmWeight();
    private VmReading reading;
    private Moment lastSeenAt;
    private VmInfo settledSize;
    private boolean startChecked;
    private @Nullable VmReading baseline;
    private CpuShare cpu = CpuShare.UNKNOWN;
    private List<Limit.Use> limits = List.of();
    private double usualUsageRatio = Double.NaN;

    VmTracker(VmReading first, Moment now, Learner learner) {
        this.learner = learner;
        reading = first;
        lastSeenAt = now;
        settledSize = first.info();
    }

    /** Returns whether its share of the CPU changed. */
    boolean observe(VmReading next, Moment now) {
        reading = next;
        lastSeenAt = now;
        if (missedItsStart(next.cpu()) || next.info().restartedOrResizedSince(settledSize)) {
            settledSize = next.info();
            learner.settle();
            baseline = null;
            bursts.observe(null);
        }
        bursts.observe(next.info().state() == VmInfo.RUNNING ? next.network() : null);
        if (reading.obstacle().isPresent()) {
            return suspend();
        }
        VmReading earlier = baseline;
        QemuReading before = earlier == null ? null : earlier.qemu();
        QemuReading after = next.qemu();
        if (earlier == null || before == null || after == null) {
            baseline = next;
            return false;
        }
        if (after.at().secondsSince(before.at()) <= 0) {
            return false;
        }
        baseline = next;
        learner.observe(before.at(), after.at(), Features.between(earlier, next), bursts.takeBurstMark());
        account(CpuUse.between(earlier, next));
        limits = LimitUses.between(earlier, next);
        return true;
    }

    /** Drops the baseline, so that no sample spans a time in which the VM was not running freely. */
    boolean suspend() {
        if (baseline == null) {
            return false;
        }
        baseline = null;
        cpu = CpuShare.UNKNOWN;
        limits = List.of();
        weight = new VmWeight();
        learner.interrupt();
        return true;
    }

    Moment lastSeenAt() {
        return lastSeenAt;
    }

    void save() {
        learner.save();
    }

    Contender contender() {
        VmDefinition definition = reading.definition();
        return new Contender(
                definition.uuid(),
                definition.name(),
                reading.affinity(),
                reading.info().vcpus(),
                cpu,
                usualUsageRatio);
    }

    VmReport report(Blame blame) {
        UUID uuid = reading.definition().uuid();
        Findings findings = learner.findings();
        Watch watch = reading.obstacle().orElse(findings.assessment().ready() ? Watch.SCORED : Watch.WARMING_UP);
        return new VmReport(
                reading,
                watch,
                findings,
                cpu,
                limits,
                bursts.state(),
                weight.ratio(),
                blame.ratioOf(uuid),
                blame.suspectsOf(uuid));
    }

    /** Asked once, of the first counters: a VM that is still starting has none. */
    private boolean missedItsStart(@Nullable CpuReading counters) {
        if (startChecked || counters == null) {
            return false;
        }
        startChecked = true;
        return learner.predates(counters.startedEpochMillis());
    }

    private void account(CpuUse use) {
        cpu = use.share();
        if (Double.isFinite(use.runNanos() + use.delayNanos())) {
            weight.observe((long) use.runNanos(), (long) use.delayNanos(), use.vcpuSeconds());
        }
        usualUsageRatio = learner.findings().assessment().causes().stream()
                .filter(cause -> cause.metric().equals(Feature.CPU_USAGE_RATIO.metric()))
                .mapToDouble(Cause::usual)
                .findFirst()
                .orElse(Double.NaN);
    }
}
