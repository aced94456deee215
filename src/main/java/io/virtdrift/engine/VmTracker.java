package io.virtdrift.engine;

import io.virtdrift.advice.VmWeight;
import io.virtdrift.detect.Cause;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.incident.Blame;
import io.virtdrift.incident.Contender;
import io.virtdrift.incident.VmConditions;
import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.VmRule;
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

    /** An ignored VM has no model, so as a suspect it is set against its mean over about this long. */
    private static final double USUAL_USAGE_SECONDS = 86_400;

    private final Tracker.Context context;
    private final VmConditions conditions;
    private @Nullable Tracker<VmReading> tracker;
    private VmReading reading;
    private Identity identity;
    private boolean seenToArrive;
    private List<VmRule> rules = List.of();
    private VmRule rule = VmRule.DEFAULT;
    private Moment listedAt;
    private Moment activeAt;
    private VmWeight weight = new VmWeight();
    private CpuShare cpu = CpuShare.UNKNOWN;
    private double usualUsageRatio = Double.NaN;
    private double ignoredSeconds;

    VmTracker(VmReading first, Moment now, Tracker.Context context, boolean seenToAppear) {
        this.context = context;
        conditions = new VmConditions(seenToAppear);
        seenToArrive = seenToAppear;
        reading = first;
        identity = Identity.of(first.definition());
        listedAt = now;
        activeAt = now;
    }

    /** Returns whether its share of the CPU changed. */
    boolean observe(VmReading next, List<VmRule> latestRules, Moment now) {
        if (!latestRules.equals(rules) || !next.definition().equals(reading.definition())) {
            rules = latestRules;
            rule = VmRule.of(next.definition(), rules);
        }
        reading = next;
        identity = Identity.of(next.definition());
        listedAt = now;
        mark(marks().withCrash(CrashRule.after(marks().crash(), next, context.memory(), now)));
        if (!next.info().active()) {
            seenToArrive = true;
            return observeAbsence(now, true);
        }
        activeAt = now;
        if (tracker == null) {
            tracker = new Tracker<>(
                    identity,
                    context,
                    Sampler.ofVm(),
                    Arrivals.atVm(),
                    conditions.held(),
                    new Provenance(context.learner(), seenToArrive));
        }
        tracker.follow(rule);
        tracker.catchUp(next.definition(), marks(), now);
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
            running.close();
            tracker = null;
        }
        return changed;
    }

    void accept(Moment now) {
        mark(marks().accepted(now));
        conditions.dismissHang();
        tracker().ifPresent(running -> running.accept(now));
    }

    void forget(Moment now) {
        mark(marks().forgotten(now));
        tracker().ifPresent(running -> running.forget(identity));
        context.memory().forget(identity.uuid());
    }

    /** A transient VM that has crashed is shown only while that is trouble. */
    boolean isShownAt(Moment now) {
        Crash crash = marks().crash();
        return isListedAt(now)
                && (!reading.events().vanished() || (rule.watch() && crash != null && crash.isTroubleAt(now)));
    }

    boolean isStartedAnewIn(VmReading next) {
        return next.info().runId() != reading.info().runId();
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
        return new Contender(identity, reading.affinity(), reading.info().vcpus(), cpu, usualUsageRatio, rule.watch());
    }

    VmReport report(Blame blame, Moment now) {
        UUID uuid = identity.uuid();
        VmReport report;
        if (tracker == null || !reading.info().active()) {
            report = new VmReport(
                    reading,
                    rule,
                    marks(),
                    Watch.INACTIVE,
                    Findings.NONE,
                    Origin.NONE,
                    CpuShare.UNKNOWN,
                    List.of(),
                    BurstState.NONE,
                    1,
                    0,
                    List.of(),
                    Condition.NONE);
        } else {
            Findings findings = rule.watch() ? tracker.machine().findings() : Findings.NONE;
            Sample latest = tracker.latest();
            report = new VmReport(
                    reading,
                    rule,
                    marks(),
                    rule.watch()
                            ? Watch.obstacleOf(reading)
                                    .orElse(findings.assessment().ready() ? Watch.SCORED : Watch.WARMING_UP)
                            : Watch.IGNORED,
                    findings,
                    rule.watch() ? tracker.origin() : Origin.NONE,
                    cpu,
                    latest == null ? List.of() : latest.limits(),
                    tracker.burst(),
                    weight.ratio(),
                    blame.ratioOf(uuid),
                    blame.suspectsOf(uuid),
                    Condition.NONE);
        }
        return report.with(conditions.decide(report, blame, now));
    }

    private Marks marks() {
        return context.marks().of(identity.uuid());
    }

    private void mark(Marks marks) {
        context.marks().put(identity.uuid(), marks);
    }

    private boolean account(boolean sampleChanged) {
        if (!sampleChanged || tracker == null) {
            return false;
        }
        Sample sample = tracker.latest();
        conditions.observe(sample, reading.qemu());
        if (sample == null) {
            cpu = CpuShare.UNKNOWN;
            weight = new VmWeight();
            return true;
        }
        CpuUse use = sample.cpu();
        cpu = use.share();
        weight.observe(cpu.usageRatio(), use.delayRatio(), sample.seconds());
        if (rule.watch()) {
            for (Cause cause : tracker.machine().findings().assessment().causes()) {
                usualUsageRatio =
                        cause.metric().equals(Feature.CPU_USAGE_RATIO.metric()) ? cause.usual() : usualUsageRatio;
            }
        } else if (!Double.isNaN(cpu.usageRatio())) {
            ignoredSeconds = Math.min(USUAL_USAGE_SECONDS, ignoredSeconds + sample.seconds());
            usualUsageRatio = Double.isNaN(usualUsageRatio)
                    ? cpu.usageRatio()
                    : usualUsageRatio + (cpu.usageRatio() - usualUsageRatio) * sample.seconds() / ignoredSeconds;
        }
        return true;
    }
}
