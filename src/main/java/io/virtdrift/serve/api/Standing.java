package io.virtdrift.serve.api;

import io.virtdrift.model.Assessment;
import io.virtdrift.model.BurstState;
import io.virtdrift.model.Episode;
import io.virtdrift.model.Findings;
import io.virtdrift.model.HostReport;
import io.virtdrift.model.JobReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.Silence;
import io.virtdrift.model.Unit;
import io.virtdrift.model.VmInfo;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a VM or the host stands. The status page and {@code status} both show this, and add no judgement of their own.
 *
 * @param notes at least one, the most urgent first
 * @param excess the score as a multiple of its threshold while anomalous, and else 0
 */
record Standing(List<Note> notes, double excess) {
    /** Equals keep their order, so that rows do not jump about while nothing is wrong. */
    static final Comparator<Standing> WORST_FIRST = Comparator.comparing(
                    (Standing standing) -> standing.first().condition())
            .thenComparing(Comparator.comparingDouble(Standing::excess).reversed());

    // These three are the figures of the shipped alert rules.
    private static final double NEARLY_FULL_SECONDS = 3600;
    private static final double STARVED_RATIO = 0.3;
    private static final double NOTABLE_CPU_LOSS_RATIO = 0.1;
    private static final double NOTABLE_BLAME_RATIO = 0.25;
    /** Long enough for the morning shift to see what was accepted in the night. */
    private static final long NEW_NORMAL_SHOWN_MILLIS = Duration.ofHours(12).toMillis();

    /**
     * One thing to say.
     *
     * @param sinceEpochSeconds NaN if the start is not known
     */
    record Note(Condition condition, String text, double sinceEpochSeconds) {
        Note(Condition condition, String text) {
            this(condition, text, Double.NaN);
        }
    }

    static Standing of(VmReport vm, Moment now, DisplayNames names) {
        List<Note> notes = new ArrayList<>();
        addState(notes, vm);
        if (vm.watch() == Watch.SCORED || vm.watch() == Watch.WARMING_UP) {
            addFindings(notes, vm.findings(), now);
        }
        if (vm.reading().info().active()) {
            addCpu(notes, vm, names);
            addBurst(notes, vm.burst());
        }
        return ranked(notes, vm.anomalous() ? excessOf(vm.findings()) : 0);
    }

    static Standing of(HostReport host, Moment now) {
        List<Note> notes = new ArrayList<>();
        addFindings(notes, host.findings(), now);
        addBurst(notes, host.burst());
        return ranked(notes, excessOf(host.findings()));
    }

    Note first() {
        return notes.get(0);
    }

    private static Standing ranked(List<Note> notes, double excess) {
        if (notes.isEmpty()) {
            notes.add(new Note(Condition.NORMAL, ""));
        }
        notes.sort(Comparator.comparing(Note::condition));
        return new Standing(notes, excess);
    }

    private static double excessOf(Findings findings) {
        double excess = findings.assessment().score() / findings.assessment().threshold();
        return findings.assessment().anomalous() && excess > 0 ? excess : 0;
    }

    private static void addState(List<Note> notes, VmReport vm) {
        VmInfo info = vm.reading().info();
        boolean paused = info.state() == VmInfo.PAUSED;
        if (paused && info.reasonName().equals("io_error")) {
            notes.add(new Note(Condition.IO_ERROR, "paused by an I/O error; its storage may be full or out of reach"));
        } else if (info.stateName().equals("crashed")
                || (paused && List.of("crashed", "watchdog").contains(info.reasonName()))) {
            notes.add(new Note(Condition.CRASHED, stateInWords(info)));
        } else if (vm.watch() == Watch.INACTIVE) {
            notes.add(new Note(Condition.INACTIVE, stateInWords(info)));
        } else if (vm.watch() == Watch.PAUSED) {
            notes.add(new Note(Condition.PAUSED, stateInWords(info)));
        } else if (vm.watch() == Watch.MIGRATING) {
            notes.add(new Note(Condition.MIGRATING, migration(vm.reading().job())));
        } else if (vm.watch() == Watch.UNOBSERVABLE) {
            QemuReading last = vm.reading().qemu();
            notes.add(new Note(
                    Condition.UNOBSERVABLE,
                    "no answer from " + (vm.reading().silence() == Silence.QEMU ? "its QEMU" : "libvirt")
                            + ", so it is not scored",
                    last == null ? Double.NaN : last.at().epochSeconds()));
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

    private static void addFindings(List<Note> notes, Findings findings, Moment now) {
        Assessment assessment = findings.assessment();
        if (!assessment.ready()) {
            notes.add(new Note(
                    Condition.WARMING_UP,
                    "learning what is normal, " + (int) (100 * assessment.warmUpRatio()) + "% done"));
        } else if (assessment.anomalous()) {
            notes.add(new Note(
                    assessment.secondsUntilMemoryFull() < NEARLY_FULL_SECONDS
                            ? Condition.MEMORY_NEARLY_FULL
                            : Condition.ANOMALOUS,
                    assessment.explanation(),
                    findings.ongoing()
                            .map(episode -> episode.startEpochMillis() / 1e3)
                            .orElse(Double.NaN)));
        } else if (!findings.episodes().isEmpty()) {
            Episode latest = findings.episodes().get(0);
            if (latest.outcome() == Episode.Outcome.ACCEPTED
                    && now.epochMillis() - latest.endEpochMillis() < NEW_NORMAL_SHOWN_MILLIS) {
                notes.add(new Note(
                        Condition.NEW_NORMAL,
                        "a lasting change was accepted: " + latest.peak().explanation(),
                        latest.endEpochMillis() / 1e3));
            }
        }
    }

    private static void addCpu(List<Note> notes, VmReport vm, DisplayNames names) {
        if (vm.cpu().stealRatio() >= NOTABLE_CPU_LOSS_RATIO) {
            String blamed = vm.suspects().isEmpty()
                    ? "no neighbour stands out"
                    : "the likeliest cause is " + names.of(vm.suspects().get(0));
            notes.add(new Note(
                    vm.cpu().stealRatio() >= STARVED_RATIO ? Condition.STARVED : Condition.LOSING_CPU,
                    "waits for a host CPU " + Unit.RATIO.format(vm.cpu().stealRatio()) + " of the time; " + blamed));
        }
        if (vm.suspectRatio() >= NOTABLE_BLAME_RATIO) {
            notes.add(new Note(
                    Condition.SUSPECT,
                    "bears " + Unit.RATIO.format(vm.suspectRatio()) + " of the blame for the CPU that other VMs lose"));
        }
        if (vm.cpu().throttledRatio() >= NOTABLE_CPU_LOSS_RATIO) {
            notes.add(new Note(
                    Condition.THROTTLED,
                    "held back by its own CPU quota "
                            + Unit.RATIO.format(vm.cpu().throttledRatio()) + " of the time"));
        }
    }

    private static void addBurst(List<Note> notes, BurstState burst) {
        if (burst.bursting()) {
            notes.add(new Note(
                    Condition.BURSTING,
                    "packets " + Unit.PER_SECOND.format(burst.arrivalsPerSecond()) + ", when calm "
                            + Unit.PER_SECOND.format(burst.calmArrivalsPerSecond())));
        }
    }
}
