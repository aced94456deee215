package io.virtdrift.incident;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Findings;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Gaps;
import io.virtdrift.sample.Unit;
import io.virtdrift.sample.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is wrong with one VM or the host, and since when. This is the one definition of trouble: the page, the
 * API and the alert rules all show it, and add only durations and what spans machines.
 */
public final class Conditions {
    private static final double NEARLY_FULL_SECONDS = 3600;
    private static final double STARVED_RATIO = 0.3;
    private static final double NOTABLE_CPU_LOSS_RATIO = 0.1;

    /** Low enough that each of several neighbours can be named. */
    private static final double NOTABLE_BLAME_RATIO = 0.1;

    /** A condition holds on down to this share of its level, so that a figure that hovers there does not make it flap. */
    private static final double HOLDING_SHARE = 0.8;

    /** Long enough for the morning shift to see what was accepted in the night. */
    private static final long NEW_NORMAL_SHOWN_MILLIS = Duration.ofHours(12).toMillis();

    /** These cannot be judged without samples, so a short lack of samples does not end them. */
    private static final Set<Kind> OF_SAMPLES =
            EnumSet.of(Kind.STARVED, Kind.LOSING_CPU, Kind.SUSPECT, Kind.THROTTLED, Kind.WARMING_UP);

    /** In seconds since 1970; {@code since} is NaN if it began unseen. */
    public record Held(double since, double lastSeen) {}

    private final Map<Kind, Held> held = new EnumMap<>(Kind.class);
    private final List<Condition> found = new ArrayList<>();
    private double nowEpochSeconds;
    private boolean watched;
    private boolean anyBegan;

    /** {@code seenToAppear} is false for a machine that was there before we looked, whose state has an unknown age. */
    public Conditions(boolean seenToAppear) {
        watched = seenToAppear;
    }

    public List<Condition> decide(VmReport vm, Moment now) {
        begin(now);
        addState(vm);
        if (vm.watch() == Watch.SCORED || vm.watch() == Watch.WARMING_UP) {
            addFindings(vm.findings(), now);
        }
        addCpu(vm);
        addBurst(vm.burst());
        return finish(!Double.isNaN(vm.cpu().usageRatio()) || vm.watch() == Watch.INACTIVE);
    }

    public List<Condition> decide(Findings ofHost, BurstState burst, Moment now) {
        begin(now);
        addFindings(ofHost, now);
        addBurst(burst);
        return finish(true);
    }

    /** Whether a condition that is worth a save has begun since the last call. */
    public boolean takeBegan() {
        boolean began = anyBegan;
        anyBegan = false;
        return began;
    }

    public Map<Kind, Held> held() {
        return Map.copyOf(held);
    }

    /** Goes on from what an earlier run of the daemon last saw. */
    public void resumeFrom(Map<Kind, Held> earlier) {
        held.putAll(earlier);
    }

    private void begin(Moment now) {
        found.clear();
        nowEpochSeconds = now.epochSeconds();
        held.values().removeIf(condition -> nowEpochSeconds - condition.lastSeen() > Gaps.LEAST_SECONDS);
    }

    private List<Condition> finish(boolean sampled) {
        watched = true;
        held.entrySet()
                .removeIf(condition -> condition.getValue().lastSeen() != nowEpochSeconds
                        && (sampled || !OF_SAMPLES.contains(condition.getKey())));
        found.sort(Comparator.comparing(Condition::kind));
        return found.isEmpty() ? Condition.NONE : List.copyOf(found);
    }

    private void add(Kind kind, String text) {
        add(kind, text, nowEpochSeconds);
    }

    private void add(Kind kind, String text, double sinceIfNew) {
        Held before = held.get(kind);
        double since = before == null ? sinceIfNew : before.since();
        anyBegan |= before == null && kind != Kind.BURSTING && kind != Kind.RECOVERING;
        held.put(kind, new Held(since, nowEpochSeconds));
        found.add(new Condition(kind, text, since));
    }

    private boolean reaches(Kind kind, double value, double level) {
        return value >= (held.containsKey(kind) ? HOLDING_SHARE * level : level);
    }

    private void addState(VmReport vm) {
        VmInfo info = vm.reading().info();
        boolean paused = info.state() == VmInfo.PAUSED;
        double since = watched ? nowEpochSeconds : Double.NaN;
        if (paused && info.reasonName().equals("io_error")) {
            add(Kind.IO_ERROR, "paused by an I/O error; its storage may be full or out of reach", since);
        } else if (info.stateName().equals("crashed")
                || (paused && List.of("crashed", "watchdog").contains(info.reasonName()))) {
            add(Kind.CRASHED, stateInWords(info), since);
        } else if (vm.watch() == Watch.INACTIVE) {
            add(Kind.INACTIVE, stateInWords(info), since);
        } else if (vm.watch() == Watch.PAUSED) {
            add(Kind.PAUSED, stateInWords(info), since);
        } else if (vm.watch() == Watch.MIGRATING) {
            add(Kind.MIGRATING, migration(vm.reading().job()), since);
        } else if (vm.watch() == Watch.UNOBSERVABLE) {
            QemuReading last = vm.reading().qemu();
            add(
                    Kind.UNOBSERVABLE,
                    "no answer from " + (vm.reading().silence() == Silence.QEMU ? "its QEMU" : "libvirt")
                            + ", so it is not scored",
                    last == null ? Double.NaN : last.at().epochSeconds());
        } else if (vm.reading().qemu() == null) {
            // Until its first answer after a restart of the daemon, nothing says that a silence has ended.
            held.computeIfPresent(Kind.UNOBSERVABLE, (kind, before) -> new Held(before.since(), nowEpochSeconds));
        }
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

    private void addFindings(Findings findings, Moment now) {
        Assessment assessment = findings.assessment();
        Episode latest = findings.latest();
        if (!assessment.ready()) {
            add(Kind.WARMING_UP, "learning what is normal, " + (int) (100 * assessment.warmUpRatio()) + "% done");
        } else if (assessment.anomalous() && assessment.secondsUntilMemoryFull() < NEARLY_FULL_SECONDS) {
            add(Kind.MEMORY_NEARLY_FULL, assessment.explanation());
        } else if (assessment.recovering()) {
            add(Kind.RECOVERING, "back within its limits; the episode ends if that lasts");
        } else if (assessment.anomalous()) {
            found.add(new Condition(
                    switch (assessment.harm()) {
                        case SLOWED -> Kind.SLOWED;
                        case SILENT -> Kind.SILENT;
                        case MEMORY, NONE -> Kind.ANOMALOUS;
                    },
                    assessment.explanation(),
                    findings.ongoing()
                            .map(episode -> episode.startEpochMillis() / 1e3)
                            .orElse(Double.NaN)));
        } else if (latest != null
                && latest.outcome() == Episode.Outcome.ACCEPTED
                && now.epochMillis() - latest.endEpochMillis() < NEW_NORMAL_SHOWN_MILLIS) {
            found.add(new Condition(
                    Kind.NEW_NORMAL,
                    "a lasting change was accepted: " + latest.peak().text(),
                    latest.endEpochMillis() / 1e3));
        }
    }

    private void addCpu(VmReport vm) {
        double steal = vm.cpu().stealRatio();
        boolean starved = reaches(Kind.STARVED, steal, STARVED_RATIO);
        if (starved || reaches(Kind.LOSING_CPU, steal, NOTABLE_CPU_LOSS_RATIO)) {
            String blamed = vm.suspects().isEmpty()
                    ? "no neighbour stands out"
                    : "the likeliest cause is " + vm.suspects().get(0).vm().displayName();
            // A VM that is starved no longer has been losing CPU all along.
            Held worse = starved ? null : held.get(Kind.STARVED);
            add(
                    starved ? Kind.STARVED : Kind.LOSING_CPU,
                    "waits for a host CPU " + Unit.RATIO.format(steal) + " of the time; " + blamed,
                    worse == null ? nowEpochSeconds : worse.since());
        }
        if (reaches(Kind.SUSPECT, vm.suspectRatio(), NOTABLE_BLAME_RATIO)) {
            add(
                    Kind.SUSPECT,
                    "bears " + Unit.RATIO.format(vm.suspectRatio()) + " of the blame for the CPU that other VMs lose");
        }
        if (reaches(Kind.THROTTLED, vm.cpu().throttledRatio(), NOTABLE_CPU_LOSS_RATIO)) {
            add(
                    Kind.THROTTLED,
                    "held back by its own CPU quota "
                            + Unit.RATIO.format(vm.cpu().throttledRatio()) + " of the time");
        }
    }

    private void addBurst(BurstState burst) {
        if (burst.bursting()) {
            add(
                    Kind.BURSTING,
                    "packets " + Unit.PER_SECOND.format(burst.arrivalsPerSecond()) + ", when calm "
                            + Unit.PER_SECOND.format(burst.calmArrivalsPerSecond()));
        }
    }
}
