package io.virtdrift.engine;

import io.virtdrift.allocation.HintAdvisor;
import io.virtdrift.anomaly.neighbours.Blame;
import io.virtdrift.model.AgentStatus;
import io.virtdrift.model.BurstState;
import io.virtdrift.model.CpuShare;
import io.virtdrift.model.Findings;
import io.virtdrift.model.Hints;
import io.virtdrift.model.HostReport;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Readings;
import io.virtdrift.model.Report;
import io.virtdrift.model.VmReading;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Readings in, a {@link Report} out. It only sequences the stages, and one thread drives it. */
public final class Engine {
    /** The key of the host's own model. */
    public static final UUID HOST = new UUID(0, 0);

    /** A VM that is back within this time, as after an outage of libvirt, keeps its recent history too. */
    private static final double FORGET_AFTER_SECONDS = 300;

    private final Duration warmUp;
    private final HintAdvisor advisor;
    private final ModelMemory memory;
    private final HostTracker host;
    private final Map<UUID, VmTracker> trackers = new LinkedHashMap<>();
    private Blame blame = Blame.NOBODY;

    public Engine(Duration warmUp, HintAdvisor advisor, ModelMemory memory) {
        this.warmUp = warmUp;
        this.advisor = advisor;
        this.memory = memory;
        host = new HostTracker(new Learner(HOST, warmUp, memory));
    }

    public Report step(Readings readings, AgentStatus agent) {
        Moment now = readings.at();
        boolean sharesChanged = false;
        for (VmReading reading : readings.vms()) {
            VmTracker tracker = reading.info().active()
                    ? trackers.computeIfAbsent(
                            reading.definition().uuid(),
                            uuid -> new VmTracker(reading, now, new Learner(uuid, warmUp, memory)))
                    : null;
            sharesChanged |= tracker != null && tracker.observe(reading, now);
        }
        sharesChanged |= retireAbsent(now);
        if (sharesChanged) {
            blame = Blame.among(
                    trackers.values().stream().map(VmTracker::contender).toList());
        }
        List<VmReport> vms = new ArrayList<>(readings.vms().size());
        for (VmReading reading : readings.vms()) {
            VmTracker tracker =
                    reading.info().active() ? trackers.get(reading.definition().uuid()) : null;
            vms.add(tracker == null ? inactive(reading) : tracker.report(blame));
        }
        vms.sort(Comparator.comparing(VmReport::name));
        HostReport hostReport = host.observe(readings);
        Hints hints = advisor.advise(now, readings.libvirtUp(), vms, hostReport, readings.fleet());
        return new Report(
                now,
                agent,
                readings.libvirtUp(),
                Collections.unmodifiableList(vms),
                readings.pools(),
                hostReport,
                hints,
                readings.collectors());
    }

    /** Hands every model that has learned something new to the memory. */
    public void saveAll() {
        host.save();
        trackers.values().forEach(VmTracker::save);
    }

    private boolean retireAbsent(Moment now) {
        boolean anyLeft = false;
        for (Iterator<VmTracker> all = trackers.values().iterator(); all.hasNext(); ) {
            VmTracker tracker = all.next();
            double absentSeconds = now.secondsSince(tracker.lastSeenAt());
            anyLeft |= absentSeconds > 0 && tracker.suspend();
            if (absentSeconds > FORGET_AFTER_SECONDS) {
                all.remove();
            }
        }
        return anyLeft;
    }

    private static VmReport inactive(VmReading reading) {
        return new VmReport(
                reading, Watch.INACTIVE, Findings.NONE, CpuShare.UNKNOWN, List.of(), BurstState.NONE, 1, 0, List.of());
    }
}
