package io.virtdrift.app.daemon;

import io.virtdrift.engine.Engine;
import io.virtdrift.model.CollectorStatus;
import io.virtdrift.model.Episode;
import io.virtdrift.model.Findings;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Report;
import io.virtdrift.model.Silence;
import io.virtdrift.model.Suspect;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what changed from one report to the next: each episode, and each VM that stops or starts answering. */
final class EventLog {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
    private static final double LEAST_PROBLEM_SECONDS = 15;

    private final Set<String> failingCollectors = new HashSet<>();
    private final Set<UUID> inEpisode = new HashSet<>();
    private final Set<UUID> unobservable = new HashSet<>();

    void observe(Report report) {
        report.collectors().forEach(status -> noteCollector(status, report.at()));
        noteEpisode(Engine.HOST, () -> "The host", report.host().findings(), List.of());
        for (VmReport vm : report.vms()) {
            noteEpisode(vm.uuid(), () -> title(vm), vm.findings(), vm.suspects());
            // When libvirt is silent, one line about it says all. A migration keeps the monitor busy.
            if (vm.reading().silence() == Silence.QEMU
                    && vm.watch() != Watch.MIGRATING
                    && unobservable.add(vm.uuid())) {
                LOG.warn(
                        "{} does not answer, so it is not scored; check whether its QEMU is stopped or waits for storage",
                        title(vm));
            } else if (!vm.reading().timedOut()
                    && unobservable.remove(vm.uuid())
                    && vm.reading().info().active()) {
                LOG.info("{} answers again", title(vm));
            }
        }
        if (!inEpisode.isEmpty() || !unobservable.isEmpty()) {
            Set<UUID> present = report.vms().stream().map(VmReport::uuid).collect(Collectors.toSet());
            inEpisode.removeIf(uuid -> !uuid.equals(Engine.HOST) && !present.contains(uuid));
            unobservable.retainAll(present);
        }
    }

    /** A problem that has only just begun may pass with the next answer. */
    private void noteCollector(CollectorStatus status, Moment now) {
        boolean lasting =
                status.succeededAt() == null || now.secondsSince(status.succeededAt()) > LEAST_PROBLEM_SECONDS;
        if (!status.problem().isEmpty() && lasting && failingCollectors.add(status.name())) {
            LOG.warn("{}", status.problem());
        } else if (status.success() && failingCollectors.remove(status.name())) {
            LOG.info("The collector \"{}\" is current again", status.name());
        }
    }

    private void noteEpisode(UUID uuid, Supplier<String> title, Findings findings, List<Suspect> suspects) {
        Episode.Outcome outcome = findings.episodes().isEmpty()
                ? null
                : findings.episodes().get(0).outcome();
        if (outcome == Episode.Outcome.ONGOING) {
            if (inEpisode.add(uuid)) {
                String suspect =
                        suspects.isEmpty() ? "" : "; \"" + suspects.get(0).name() + "\" may be taking its CPU";
                LOG.warn(
                        "{} is anomalous: {}{}",
                        title.get(),
                        findings.assessment().explanation(),
                        suspect);
            }
        } else if (inEpisode.remove(uuid)) {
            if (outcome == Episode.Outcome.ACCEPTED) {
                LOG.warn(
                        "{} did not recover, and its new state now counts as normal: {}",
                        title.get(),
                        findings.episodes().get(0).peak().explanation());
            } else if (outcome == Episode.Outcome.RECOVERED) {
                LOG.info("{} is back to normal", title.get());
            }
        }
    }

    private static String title(VmReport vm) {
        String shown = vm.reading().definition().displayName();
        return "VM \"" + vm.name() + "\"" + (shown.equals(vm.name()) ? "" : " (\"" + shown + "\")");
    }
}
