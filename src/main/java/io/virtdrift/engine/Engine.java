package io.virtdrift.engine;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.incident.Blame;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Hints;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.VmRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Readings in, a {@link Report} out, whatever their source. It only sequences the stages, and one thread drives it. */
public final class Engine {
    private final HintAdvisor advisor;
    private final EpisodeLog episodes;
    private final MarkLog marks;
    private final Tracker.Context context;
    private final HostTracker host;
    private final DepartureLog departures = new DepartureLog();
    private final Map<UUID, VmTracker> vms = new LinkedHashMap<>();
    private List<VmRule> rules = List.of();
    private Blame blame = Blame.NOBODY;
    private boolean listWasCurrent;
    private long vmStarts;

    public Engine(Policy policy, HintAdvisor advisor, Memory memory, Machine.Listener listener) {
        this(policy, advisor, memory, null, listener);
    }

    /** {@code learner} supplies the past of a VM whose model lacks it. */
    public Engine(
            Policy policy, HintAdvisor advisor, Memory memory, @Nullable Learner learner, Machine.Listener listener) {
        this.advisor = advisor;
        episodes = new EpisodeLog(memory, policy.retention());
        marks = new MarkLog(memory, policy.retention());
        context = new Tracker.Context(policy, memory, episodes, marks, learner, listener);
        host = new HostTracker(context);
    }

    public Report step(Readings readings, AgentStatus agent) {
        Moment now = readings.at();
        boolean listIsCurrent = readings.libvirtUp() && CollectorStatus.listIsCurrent(readings.collectors());
        episodes.recall();
        marks.recall();
        if (observeVms(readings, listIsCurrent)) {
            blame = Blame.among(vms.values().stream().map(VmTracker::contender).toList());
            vms.forEach((uuid, vm) ->
                    vm.tracker().ifPresent(tracker -> tracker.machine().blame(blame.suspectsOf(uuid))));
        }
        listWasCurrent = listIsCurrent;
        List<VmReport> reports = new ArrayList<>(readings.vms().size());
        for (VmTracker vm : vms.values()) {
            if (vm.isShownAt(now)) {
                reports.add(vm.report(blame, now));
            }
            vm.tracker().ifPresent(tracker -> tracker.saveIfDue(now));
        }
        reports.sort(Comparator.comparing(VmReport::name));
        HostReport hostReport = host.observe(readings, agent.hostName());
        host.tracker().saveIfDue(now);
        if (listIsCurrent) {
            episodes.interruptUnless(this::isCarriedOn);
            Predicate<UUID> isListed =
                    uuid -> vm(uuid).filter(vm -> vm.isListedAt(now)).isPresent();
            marks.expire(isListed, now);
            departures.observe(reports, isListed, now);
        }
        episodes.expire(now);
        Hints hints = advisor.advise(readings, agent.drained(), reports, hostReport, vmStarts);
        return new Report(
                now,
                agent,
                readings.libvirtUp(),
                Collections.unmodifiableList(reports),
                readings.pools(),
                hostReport,
                hints,
                readings.collectors(),
                episodes.newestFirst(),
                departures.newestFirst());
    }

    /** They apply from the next step on. */
    public void follow(List<VmRule> latest) {
        rules = latest;
    }

    /** Ends the VM's episode, crash or hang, and takes its present levels as normal. */
    public void accept(UUID uuid, Moment now) {
        vm(uuid).ifPresent(vm -> vm.accept(now));
    }

    /** Starts the VM's model afresh. */
    public void forget(UUID uuid, Moment now) {
        vm(uuid).ifPresent(vm -> vm.forget(now));
    }

    /** The VM's episode that is under way, if any. */
    public Optional<Episode> ongoing(UUID uuid) {
        return vm(uuid).flatMap(VmTracker::tracker)
                .flatMap(tracker -> tracker.machine().ongoing());
    }

    /** Hands every model to the memory. */
    public void saveAll() {
        host.tracker().save();
        vms.values().forEach(vm -> vm.tracker().ifPresent(Tracker::save));
    }

    /** Returns whether any VM's share of the CPU changed. */
    private boolean observeVms(Readings readings, boolean listIsCurrent) {
        Moment now = readings.at();
        boolean changed = false;
        for (VmReading reading : readings.vms()) {
            VmTracker known = vms.get(reading.definition().uuid());
            if (reading.info().active() && (known == null ? listWasCurrent : known.isStartedAnewIn(reading))) {
                vmStarts++;
            }
            changed |= vms.computeIfAbsent(
                            reading.definition().uuid(), uuid -> new VmTracker(reading, now, context, listWasCurrent))
                    .observe(reading, rules, now);
        }
        for (VmTracker vm : vms.values()) {
            changed |= !vm.isListedAt(now) && vm.observeAbsence(now, listIsCurrent);
        }
        vms.values().removeIf(vm -> vm.isForgotten(now));
        return changed;
    }

    private Optional<VmTracker> vm(UUID uuid) {
        return Optional.ofNullable(vms.get(uuid));
    }

    private boolean isCarriedOn(Episode episode) {
        UUID machine = episode.machine().uuid();
        if (machine.equals(Identity.HOST)) {
            return host.tracker().carriesOn(episode);
        }
        return vm(machine)
                .flatMap(VmTracker::tracker)
                .filter(tracker -> tracker.carriesOn(episode))
                .isPresent();
    }
}
