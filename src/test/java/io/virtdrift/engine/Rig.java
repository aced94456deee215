package io.virtdrift.engine;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.testing.Engines;
import io.virtdrift.testing.ScriptedVm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An engine with one scripted VM, and a memory that outlasts restarts of the engine. */
final class Rig implements Memory {
    final ScriptedVm vm = new ScriptedVm();
    final List<ScriptedVm> neighbours = new ArrayList<>();
    final Map<UUID, DetectorState> models = new HashMap<>();
    final Map<UUID, Episode> journal = new HashMap<>();
    boolean unreadable;
    Report report;

    private List<Episode> unread = List.of();
    private Engine engine = Engines.with(this, Machine.Listener.NONE);

    @Override
    public Recall recall(UUID machine) {
        return unreadable ? Recall.PENDING : new Recall(false, models.get(machine));
    }

    @Override
    public void keep(UUID machine, Supplier<DetectorState> state) {
        models.put(machine, state.get());
    }

    @Override
    public void keep(Episode episode) {
        journal.put(episode.id(), episode);
    }

    @Override
    public void drop(Episode episode) {
        journal.remove(episode.id());
    }

    @Override
    public List<Episode> takeEpisodes() {
        List<Episode> taken = unread;
        unread = List.of();
        return taken;
    }

    void crash() {
        unread = List.copyOf(journal.values());
        engine = Engines.with(this, Machine.Listener.NONE);
    }

    void stopFor(double seconds) {
        engine.saveAll();
        vm.now = vm.now.plusSeconds(seconds);
        crash();
    }

    Report step(Readings readings) {
        report = engine.step(readings, Engines.AGENT);
        return report;
    }

    VmReport run(double minutes) {
        return run(minutes, () -> {});
    }

    VmReport run(double minutes, Runnable eachStep) {
        for (int step = 0; step < minutes * 60 / ScriptedVm.STEP_SECONDS; step++) {
            eachStep.run();
            neighbours.forEach(neighbour -> neighbour.now = vm.now);
            List<VmReading> vms = Stream.concat(neighbours.stream(), Stream.of(vm))
                    .map(ScriptedVm::next)
                    .toList();
            step(Engines.readings(vm.now, vms));
        }
        return report.vms().stream()
                .filter(one -> one.uuid().equals(vm.uuid))
                .findFirst()
                .orElseThrow();
    }

    void resize(long maximumBytes, long balloonBytes, int vcpus) {
        vm.info = new VmInfo(VmInfo.RUNNING, 1, vm.info.runId(), maximumBytes, balloonBytes, vcpus);
    }

    static long samples(VmReport report) {
        return report.findings().assessment().samples();
    }
}
