package io.virtdrift.daemon;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Silence;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what changed from one report to the next: each episode, and each VM or collector that stops or starts answering. */
final class EventLog {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);

    /** A problem that has only just begun may pass with the next answer. */
    private static final double LEAST_PROBLEM_SECONDS = 15;

    private final Set<String> failingCollectors = new HashSet<>();
    private final Set<UUID> ongoingEpisodes = new HashSet<>();
    private final Set<UUID> silentVms = new HashSet<>();

    void observe(Report report) {
        report.collectors().forEach(status -> noteCollector(status, report.at()));
        report.episodes().forEach(this::noteEpisode);
        report.vms().forEach(this::noteSilence);
        if (!silentVms.isEmpty()) {
            silentVms.retainAll(report.vms().stream().map(VmReport::uuid).collect(Collectors.toSet()));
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
        if (vm.reading().silence() == Silence.QEMU && vm.watch() != Watch.MIGRATING && silentVms.add(vm.uuid())) {
            LOG.warn(
                    "{} does not answer, so it is not scored; check whether its QEMU is stopped or waits for storage",
                    title(Identity.of(vm.reading().definition())));
        } else if (!vm.reading().timedOut()
                && silentVms.remove(vm.uuid())
                && vm.reading().info().active()) {
            LOG.info("{} answers again", title(Identity.of(vm.reading().definition())));
        }
    }

    private static String title(Identity machine) {
        if (machine.uuid().equals(Identity.HOST)) {
            return "The host";
        }
        return "VM \"" + machine.name() + "\""
                + (machine.displayName().equals(machine.name()) ? "" : " (\"" + machine.displayName() + "\")");
    }
}
