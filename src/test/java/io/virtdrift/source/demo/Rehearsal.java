package io.virtdrift.source.demo;

import io.virtdrift.detect.Assessment;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.testing.Engines;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;

/** The demo without its servers, on a stepped clock. */
final class Rehearsal {
    private final Moment launch;
    private final SimulatedHost host;
    private final Engine engine;
    private final AgentStatus agent;
    private Report report;
    private int seconds;

    Rehearsal(int vms, long seed, int launchHourUtc) {
        Duration warmUp = Duration.ofMinutes(15);
        launch = new Moment(
                0,
                Instant.parse("2026-03-04T00:00:00Z")
                        .plusSeconds(3600L * launchHourUtc)
                        .toEpochMilli());
        host = new SimulatedHost(vms, seed, Duration.ofSeconds(15), warmUp, launch);
        engine = Engines.with(Memory.NONE, Machine.Listener.NONE);
        agent = new AgentStatus("test", "test", true, launch, 15, 900, AgentStatus.State.SOUND, false, 0, false);
        host.livePast(readings -> report = engine.step(readings, agent));
    }

    Report report() {
        return report;
    }

    /** Runs on, and returns each finding that was seen, such as "db-1 disk_latency_seconds". */
    Set<String> findingsOver(Duration span, int stepSeconds) {
        Set<String> seen = new TreeSet<>();
        for (long end = seconds + span.toSeconds(); seconds < end; seconds += stepSeconds) {
            report = engine.step(host.read(launch.plusSeconds(seconds)), agent);
            seen.addAll(findings());
        }
        return seen;
    }

    Set<String> findings() {
        Set<String> seen = new TreeSet<>();
        for (VmReport vm : report.vms()) {
            String name = vm.reading().definition().displayName();
            if (vm.anomalous()) {
                Assessment assessment = vm.findings().assessment();
                seen.add(name + " "
                        + (Double.isNaN(assessment.secondsUntilMemoryFull())
                                ? assessment.causes().get(0).metric()
                                : "leak"));
            }
            if (vm.burst().bursting()) {
                seen.add(name + " burst");
            }
            if (vm.suspectRatio() > 0.5) {
                seen.add(name + " suspect");
            }
        }
        if (report.host().burst().bursting()) {
            seen.add("host burst");
        }
        return seen;
    }
}
