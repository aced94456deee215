package io.virtdrift.engine;

import io.virtdrift.advice.VmWeight;
import io.virtdrift.detect.Cause;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.incident.Blame;
import io.virtdrift.incident.Conditions;
import io.virtdrift.incident.Contender;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Identity;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Arrivals;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.sample.CpuUse;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Gaps;
import io.virtdrift.sample.Sample;
import io.virtdrift.sample.Sampler;
import io.virtdrift.sample.Watch;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One VM that libvirt lists, or lately did. It has a model in memory while it runs, and for a little longer. */
final class VmTracker {
    /** A VM that is back within this time keeps its recent history too. */
    private static final double FORGET_AFTER_SECONDS = 300;

    private final Tracker.Context context;
    private final Conditions conditions;
    private @Nullable Tracker<VmReading> tracker;
    private VmReading reading;
    private Identity identity;
    private Moment listedAt;
    private Moment activeAt;
    private VmWeight weight = new VmWeight();
    private CpuShare cpu = CpuShare.UNKNOWN;
    private double usualUsageRatio = Double.NaN;

    VmTracker(VmReading first, Moment now, Tracker.Context context, boolean seenToAppear) {
        this.context = context;
        conditions = new Conditions(seenToAppear);
        reading = first;
        identity = Identity.of(first.definition());
        listedAt = now;
        activeAt = now;
    }

    /** Returns whether its share of the CPU changed. */
    boolean observe(VmReading next, Moment now) {
        reading = next;
        identity = Identity.of(next.definition());
        listedAt = now;
        if (!next.info().active()) {
            return observeAbsence(now, true);
        }
        activeAt = now;
        if (tracker == null) {
            tracker = new Tracker<>(identity, context, Sampler.ofVm(), Arrivals.atVm(), conditions);
        }
        return account(
                tracker.observe(now, identity, next, next.info().state() == VmInfo.RUNNING ? next.network() : null));
    }

    /** Without {@code certain}, it may still run and only libvirt is silent. Returns whether its share of the CPU changed. */
    boolean observeAbsence(Moment now, boolean certain) {
        Tracker<VmReading> running = tracker;
        if (running == null) {
            return false;
        }
        boolean changed = account(running.observe(now, identity, null, null));
        if (certain) {
            running.machine().interrupt();
        }
        if (now.secondsSince(activeAt) > (certain ? FORGET_AFTER_SECONDS : Gaps.LEAST_SECONDS)) {
            running.machine().interrupt();
            running.save();
            tracker = null;
        }
        return changed;
    }

    boolean isListedAt(Moment now) {
        return listedAt.equals(now);
    }

    boolean isForgotten(Moment now) {
        return tracker == null && now.secondsSince(listedAt) > Gaps.LEAST_SECONDS;
    }

    Optional<Tracker<VmReading>> tracker() {
        return Optional.ofNullable(tracker);
    }

    Contender contender() {
        return new Contender(identity, reading.affinity(), reading.info().vcpus(), cpu, usualUsageRatio);
    }

    VmReport report(Blame blame, Moment now) {
        UUID uuid = identity.uuid();
        VmReport report;
        if (tracker == null || !reading.info().active()) {
            report = new VmReport(
                    reading,
                    Watch.INACTIVE,
                    Findings.NONE,
                    CpuShare.UNKNOWN,
                    List.of(),
                    BurstState.NONE,
                    1,
                    0,
                    List.of(),
                    Condition.NONE);
        } else {
            Findings findings = tracker.machine().findings();
            Sample latest = tracker.latest();
            report = new VmReport(
                    reading,
                    Watch.obstacleOf(reading).orElse(findings.assessment().ready() ? Watch.SCORED : Watch.WARMING_UP),
                    findings,
                    cpu,
                    latest == null ? List.of() : latest.limits(),
                    tracker.burst(),
                    weight.ratio(),
                    blame.ratioOf(uuid),
                    blame.suspectsOf(uuid),
                    Condition.NONE);
        }
        return report.with(conditions.decide(report, now));
    }

    private boolean account(boolean sampleChanged) {
        if (!sampleChanged || tracker == null) {
            return false;
        }
        Sample sample = tracker.latest();
        if (sample == null) {
            cpu = CpuShare.UNKNOWN;
            weight = new VmWeight();
            return true;
        }
        CpuUse use = sample.cpu();
        cpu = use.share();
        if (Double.isFinite(use.runNanos() + use.delayNanos())) {
            weight.observe((long) use.runNanos(), (long) use.delayNanos(), use.vcpuSeconds());
        }
        for (Cause cause : tracker.machine().findings().assessment().causes()) {
            usualUsageRatio = cause.metric().equals(Feature.CPU_USAGE_RATIO.metric()) ? cause.usual() : usualUsageRatio;
        }
        return true;
    }
}
