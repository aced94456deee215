package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.allocation.HintAdvisor;
import io.virtdrift.anomaly.DetectorState;
import io.virtdrift.model.AgentStatus;
import io.virtdrift.model.Episode;
import io.virtdrift.model.JobReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.Readings;
import io.virtdrift.model.Report;
import io.virtdrift.model.VmInfo;
import io.virtdrift.model.VmReading;
import io.virtdrift.model.VmReport;
import io.virtdrift.model.Watch;
import io.virtdrift.store.WeightsFile;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

final class EngineTest {
    private final ScriptedVm vm = new ScriptedVm();
    private final Map<UUID, DetectorState> saved = new HashMap<>();
    private final ModelMemory memory = new ModelMemory() {
        @Override
        public Optional<DetectorState> recall(UUID uuid) {
            return Optional.ofNullable(saved.get(uuid));
        }

        @Override
        public void keep(UUID uuid, Supplier<DetectorState> state) {
            saved.put(uuid, state.get());
        }
    };
    private Engine engine = start();

    private Engine start() {
        return new Engine(Duration.ofMinutes(15), new HintAdvisor(WeightsFile.load(null), 1, 1), memory);
    }

    private Report step(List<VmReading> vms) {
        return engine.step(
                new Readings(vm.now, true, vms, List.of(), null, null, null, List.of()),
                new AgentStatus("", "", false, vm.now, 15, 900, false, 0, 0, 0));
    }

    private VmReport runMinutes(double minutes) {
        VmReport last = null;
        for (int step = 0; step < minutes * 60 / ScriptedVm.STEP_SECONDS; step++) {
            last = step(List.of(vm.next())).vms().get(0);
        }
        return last;
    }

    private static long samples(VmReport report) {
        return report.findings().assessment().samples();
    }

    @Test
    void warmUpIsVisibleAndSilent() {
        runMinutes(5);
        vm.usage = 1;
        VmReport young = runMinutes(5);
        assertThat(young.watch()).isEqualTo(Watch.WARMING_UP);
        assertThat(young.findings().episodes()).isEmpty();
        assertThat(runMinutes(5.5).watch()).isEqualTo(Watch.SCORED);
    }

    @Test
    void anEpisodeHasItsCauseAndItsEnd() {
        runMinutes(120);
        vm.usage = 1;
        assertThat(runMinutes(5).findings().ongoing().orElseThrow().peak().explanation())
                .startsWith("CPU use 100%, usually 2");
        vm.usage = 0.2;
        assertThat(runMinutes(30).findings().episodes())
                .extracting(Episode::outcome)
                .containsExactly(Episode.Outcome.RECOVERED);
    }

    @Test
    void aLastingFaultNeverEndsSilently() {
        runMinutes(2 * 24 * 60);
        vm.usage = 1;
        VmReport later = runMinutes(12 * 60);
        assertThat(later.findings().episodes()).extracting(Episode::outcome).containsExactly(Episode.Outcome.ACCEPTED);
        assertThat(later.findings().assessment().newNormals()).isOne();
    }

    @Test
    void pausedMigratingAndUnobservableVmsAreNeitherScoredNorLearned() {
        VmInfo running = vm.info;
        JobReading.Progress half = new JobReading.Progress(2, 1, 1);
        Map<Watch, Runnable> obstacles = Map.of(
                Watch.PAUSED,
                        () -> vm.info =
                                new VmInfo(VmInfo.PAUSED, 5, 1, running.maximumMemoryBytes(), running.memoryBytes(), 1),
                Watch.MIGRATING, () -> vm.job = new JobReading(2, 1, 1, half, half, JobReading.Progress.NONE),
                Watch.UNOBSERVABLE, () -> vm.timedOut = true);
        obstacles.forEach((watch, obstruct) -> {
            long before = samples(runMinutes(60));
            obstruct.run();
            vm.usage = 1;
            VmReport during = runMinutes(30);
            assertThat(during.watch()).isEqualTo(watch);
            assertThat(samples(during)).isEqualTo(before);
            vm.info = running;
            vm.job = JobReading.NONE;
            vm.timedOut = false;
            vm.usage = 0.2;
        });
        assertThat(runMinutes(10).findings().episodes()).isEmpty();
    }

    @Test
    void aResizeStartsNoStorm() {
        runMinutes(2 * 24 * 60);
        vm.info = new VmInfo(VmInfo.RUNNING, 1, 1, 1L << 29, 1L << 29, 1);
        vm.usage = 0.8;
        assertThat(runMinutes(6 * 60).findings().episodes()).isEmpty();
    }

    @Test
    void aRenamedAndRestartedVmKeepsItsModel() {
        long before = samples(runMinutes(60));
        vm.name = "renamed";
        vm.info = new VmInfo(VmInfo.RUNNING, 1, 2, 1L << 30, 1L << 30, 1);
        vm.runNanos = vm.writeBytes = vm.packets = 0;
        VmReport after = runMinutes(30);
        assertThat(samples(after)).isGreaterThan(before);
        assertThat(after.findings().episodes()).isEmpty();
        assertThat(after.burst().bursts()).isZero();
    }

    @Test
    void aCrashCostsUnderFiveMinutesAndNoWarmUp() {
        for (int minutes = 60; minutes < 68; minutes++) {
            long before = samples(runMinutes(minutes));
            engine = start();
            VmReport after = runMinutes(0.25);
            assertThat(after.watch()).isEqualTo(Watch.SCORED);
            assertThat((before - samples(after)) * ScriptedVm.STEP_SECONDS).isLessThan(300);
        }
    }

    @Test
    void aBootThatTheDaemonMissedRaisesNothing() {
        long before = samples(runMinutes(2 * 24 * 60));
        engine.saveAll();
        vm.now = vm.now.plusSeconds(300);
        vm.startedEpochMillis = vm.now.epochMillis();
        engine = start();
        vm.usage = 1;
        assertThat(runMinutes(3).watch()).isEqualTo(Watch.WARMING_UP);
        vm.usage = 0.2;
        VmReport after = runMinutes(30);
        assertThat(after.findings().episodes()).isEmpty();
        assertThat(samples(after)).isGreaterThan(before);
    }

    @Test
    void aVmThatLeavesIsSavedWhole() {
        long before = samples(runMinutes(61.25));
        vm.now = vm.now.plusSeconds(3600);
        assertThat(step(List.of()).vms()).isEmpty();
        assertThat(samples(runMinutes(0.25))).isEqualTo(before);
    }

    @Test
    void stepsOfTheWallClockRaiseNothing() {
        runMinutes(2 * 24 * 60);
        for (long hours : new long[] {-7, 31, -24 * 400}) {
            vm.now = new Moment(vm.now.monotonicNanos(), vm.now.epochMillis() + hours * 3_600_000);
            VmReport after = runMinutes(60);
            assertThat(after.findings().episodes()).isEmpty();
            assertThat(after.burst().bursts()).isZero();
        }
    }

    @Test
    void aYearLeavesEveryFigureSound() {
        VmReport old = runMinutes(365 * 24 * 60);
        assertThat(samples(old)).isGreaterThan(2_100_000);
        assertThat(old.findings().assessment().threshold()).isFinite().isPositive();
        assertThat(old.findings().episodes()).isEmpty();
        assertThat(old.weightRatio()).isEqualTo(1);
        vm.usage = 1;
        vm.packets += 1_000_000;
        VmReport faulty = runMinutes(2);
        assertThat(faulty.anomalous()).isTrue();
        assertThat(faulty.burst().bursts()).isOne();
    }
}
