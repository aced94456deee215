package io.virtdrift.engine;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.Sensitivity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.testing.Engines;
import io.virtdrift.testing.ScriptedVm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An engine with one scripted VM, and a memory that outlasts restarts of the engine. */
final class Rig implements Memory {
    final ScriptedVm vm = new ScriptedVm();
    final List<ScriptedVm> neighbours = new ArrayList<>();
    final Map<UUID, DetectorState> models = new HashMap<>();
    final Map<UUID, Episode> journal = new HashMap<>();
    final Map<UUID, Marks> marks = new HashMap<>();
    List<VmRule> rules = List.of();
    Learner learner;
    boolean unreadable;
    Report report;

    private List<Episode> unread = List.of();
    private Map<UUID, Marks> unreadMarks = Map.of();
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

    @Override
    public void keep(UUID machine, Marks latest) {
        marks.put(machine, latest);
    }

    @Override
    public Map<UUID, Marks> takeMarks() {
        Map<UUID, Marks> taken = unreadMarks;
        unreadMarks = Map.of();
        return taken;
    }

    @Override
    public void forget(UUID machine) {
        models.remove(machine);
    }

    void accept() {
        engine.accept(vm.uuid, vm.now);
    }

    void forget() {
        engine.forget(vm.uuid, vm.now);
    }

    /** Such as "critical crashed: its QEMU process died", for each condition of the VM after that long. */
    List<String> conditionsAfter(double minutes) {
        return run(minutes).conditions().stream()
                .map(one -> one.severity().label() + " " + one.kind().label() + ": " + one.text())
                .toList();
    }

    void state(int state, int reason) {
        vm.info = new VmInfo(
                state, reason, state == VmInfo.SHUT_OFF ? -1 : Math.max(1, vm.info.runId()), 1L << 30, 1L << 30, 1);
    }

    /** For every VM. */
    void rule(boolean watch, Sensitivity sensitivity, boolean page) {
        rules = List.of(new VmRule(1, new TreeMap<>(), watch, sensitivity, page, true, ""));
    }

    void crash() {
        unreadMarks = Map.copyOf(marks);
        unread = List.copyOf(journal.values());
        engine = new Engine(
                Engines.DEFAULTS, new HintAdvisor(WeightsFile.load(null), 1, 1), this, learner, Machine.Listener.NONE);
    }

    void stopFor(double seconds) {
        engine.saveAll();
        vm.now = vm.now.plusSeconds(seconds);
        crash();
    }

    Report step(Readings readings) {
        engine.follow(rules);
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
            step(Readings.ofVms(vm.now, vms));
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
