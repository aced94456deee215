package io.virtdrift.daemon;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Silence;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.report.Severity;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what changed from one report to the next: each episode, each failure, and each VM or collector that stops or starts answering. */
final class EventLog {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);

    /** A problem that has only just begun may pass with the next answer. */
    private static final double LEAST_PROBLEM_SECONDS = 15;

    /** The conditions that no episode tells of. */
    private static final Set<Condition.Kind> FAILURES = EnumSet.of(
            Condition.Kind.IO_ERROR,
            Condition.Kind.CRASHED,
            Condition.Kind.FAILING_REQUESTS,
            Condition.Kind.HUNG,
            Condition.Kind.POOL_FILLING);

    private record Failure(UUID machine, Condition.Kind kind, Severity severity) {}

    private Set<Failure> failures = Set.of();
    private final Set<String> failingCollectors = new HashSet<>();
    private final Set<UUID> ongoingEpisodes = new HashSet<>();
    private final Set<UUID> silentVms = new HashSet<>();

    void observe(Report report) {
        report.collectors().forEach(status -> noteCollector(status, report.at()));
        report.episodes().forEach(this::noteEpisode);
        report.vms().forEach(this::noteSilence);
        Set<Failure> present = new HashSet<>();
        noteFailures(new Identity(Identity.HOST, "", ""), report.host().conditions(), present);
        report.vms().stream()
                .filter(vm -> vm.conditions().get(0).severity().needsALook())
                .forEach(vm -> noteFailures(vm.identity(), vm.conditions(), present));
        failures = present;
        if (!silentVms.isEmpty()) {
            silentVms.retainAll(report.vms().stream().map(VmReport::uuid).collect(Collectors.toSet()));
        }
    }

    private void noteFailures(Identity machine, List<Condition> conditions, Set<Failure> present) {
        for (Condition condition : conditions) {
            if (FAILURES.contains(condition.kind())) {
                Failure failure = new Failure(machine.uuid(), condition.kind(), condition.severity());
                present.add(failure);
                if (!failures.contains(failure)) {
                    LOG.warn("{}: {}, {}", title(machine), condition.kind().words(), condition.text());
                }
            }
        }
    }

    private void noteCollector(CollectorStatus status, Moment now) {
        boolean lasting =
                status.succeededAt() == null || now.secondsSince(status.succeededAt()) > LEAST_PROBLEM_SECONDS;
        if (!status.problem().isEmpty() && lasting && failingCollectors.add(status.name())) {
            LOG.warn("{}", status.problem());
        } else if (status.success() && failingCollectors.remove(status.name())) {
            LOG.info("The collector \"{}\" is current again", status.name());
        }
    }

    private void noteEpisode(Episode episode) {
        if (episode.isOngoing() ? !ongoingEpisodes.add(episode.id()) : !ongoingEpisodes.remove(episode.id())) {
            return;
        }
        String title = title(episode.machine());
        switch (episode.outcome()) {
            case ONGOING ->
                LOG.warn(
                        "{} is anomalous: {}{}",
                        title,
                        episode.peak().text(),
                        episode.suspects().isEmpty()
                                ? ""
                                : "; " + title(episode.suspects().get(0).vm()) + " may be taking its CPU");
            case ACCEPTED ->
                LOG.warn(
                        "{} did not recover, and its new state now counts as normal: {}",
                        title,
                        episode.peak().text());
            case RECOVERED -> LOG.info("{} is back to normal", title);
            case INTERRUPTED -> LOG.info("{} stopped, restarted or went unseen before its anomaly ended", title);
        }
    }

    /** When libvirt is silent, one line about it says all. A migration keeps the monitor busy. */
    private void noteSilence(VmReport vm) {
        if (vm.reading().silence() == Silence.QEMU && vm.watch() == Watch.UNOBSERVABLE && silentVms.add(vm.uuid())) {
            LOG.warn(
                    "{} does not answer, so it is not scored; check whether its QEMU is stopped or waits for storage",
                    title(vm.identity()));
        } else if (!vm.reading().timedOut()
                && silentVms.remove(vm.uuid())
                && vm.reading().info().active()) {
            LOG.info("{} answers again", title(vm.identity()));
        }
    }

    static String title(Identity machine) {
        if (machine.uuid().equals(Identity.HOST)) {
            return "The host";
        }
        return "VM \"" + machine.name() + "\""
                + (machine.displayName().equals(machine.name()) ? "" : " (\"" + machine.displayName() + "\")");
    }
}
