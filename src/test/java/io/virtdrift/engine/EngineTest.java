package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import io.virtdrift.testing.ScriptedVm;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class EngineTest {
    private static final long GIB = 1 << 30;

    private final Rig rig = new Rig();
    private final ScriptedVm vm = rig.vm;

    @Test
    void warmUpIsVisibleAndSilent() {
        rig.run(5);
        vm.usage = 1;
        VmReport young = rig.run(5);
        assertThat(young.watch()).isEqualTo(Watch.WARMING_UP);
        assertThat(young.findings().episodes()).isZero();
        assertThat(rig.run(5.5).watch()).isEqualTo(Watch.SCORED);
    }

    @Test
    void anEpisodeHasItsCauseAndItsEnd() {
        rig.run(120);
        vm.usage = 1;
        assertThat(rig.run(5).findings().ongoing().orElseThrow().peak().text()).startsWith("CPU use 100%, usually 2");
        vm.usage = 0.2;
        rig.run(30);
        assertThat(rig.report.episodes()).extracting(Episode::outcome).containsExactly(Episode.Outcome.RECOVERED);
    }

    @Test
    void aLastingFaultNeverEndsSilently() {
        rig.run(2 * 24 * 60);
        vm.usage = 1;
        VmReport later = rig.run(12 * 60);
        assertThat(rig.report.episodes()).extracting(Episode::outcome).containsExactly(Episode.Outcome.ACCEPTED);
        assertThat(later.findings().newNormals()).isOne();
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
            long before = Rig.samples(rig.run(60));
            obstruct.run();
            vm.usage = 1;
            VmReport during = rig.run(30);
            assertThat(during.watch()).isEqualTo(watch);
            assertThat(Rig.samples(during)).isEqualTo(before);
            vm.info = running;
            vm.job = JobReading.NONE;
            vm.timedOut = false;
            vm.usage = 0.2;
        });
        assertThat(rig.run(10).findings().episodes()).isZero();
    }

    @Test
    void aResizeStartsNoStorm() {
        rig.run(2 * 24 * 60);
        vm.info = new VmInfo(VmInfo.RUNNING, 1, 1, 1L << 29, 1L << 29, 1);
        vm.usage = 0.8;
        assertThat(rig.run(6 * 60).findings().episodes()).isZero();
    }

    @Test
    void aRenamedAndRestartedVmKeepsItsModel() {
        long before = Rig.samples(rig.run(60));
        vm.name = "renamed";
        vm.info = new VmInfo(VmInfo.RUNNING, 1, 2, 1L << 30, 1L << 30, 1);
        vm.runNanos = vm.writeBytes = vm.packets = 0;
        VmReport after = rig.run(30);
        assertThat(Rig.samples(after)).isGreaterThan(before);
        assertThat(after.findings().episodes()).isZero();
        assertThat(after.burst().bursts()).isZero();
    }

    @Test
    void aCrashCostsUnderFiveMinutesAndNoWarmUp() {
        for (int minutes = 60; minutes < 68; minutes++) {
            long before = Rig.samples(rig.run(minutes));
            rig.crash();
            VmReport after = rig.run(0.25);
            assertThat(after.watch()).isEqualTo(Watch.SCORED);
            assertThat((before - Rig.samples(after)) * ScriptedVm.STEP_SECONDS).isLessThan(300);
        }
    }

    @Test
    void aBootThatTheDaemonMissedRaisesNothing() {
        long before = Rig.samples(rig.run(2 * 24 * 60));
        rig.stopFor(300);
        vm.startedEpochMillis = vm.now.epochMillis();
        vm.usage = 1;
        assertThat(rig.run(3).watch()).isEqualTo(Watch.WARMING_UP);
        vm.usage = 0.2;
        VmReport after = rig.run(30);
        assertThat(after.findings().episodes()).isZero();
        assertThat(Rig.samples(after)).isGreaterThan(before);
    }

    @Test
    void aVmThatLeavesIsSavedWhole() {
        long before = Rig.samples(rig.run(61.25));
        vm.now = vm.now.plusSeconds(3600);
        assertThat(rig.step(Readings.ofVms(vm.now, List.of())).vms()).isEmpty();
        assertThat(Rig.samples(rig.run(0.25))).isEqualTo(before);
    }

    @Test
    void stepsOfTheWallClockRaiseNothing() {
        rig.run(2 * 24 * 60);
        for (long hours : new long[] {-7, 31, -24 * 400}) {
            vm.now = new Moment(vm.now.monotonicNanos(), vm.now.epochMillis() + hours * 3_600_000);
            VmReport after = rig.run(60);
            assertThat(after.findings().episodes()).isZero();
            assertThat(after.burst().bursts()).isZero();
        }
    }

    @Test
    void aYearLeavesEveryFigureSound() {
        VmReport old = rig.run(365 * 24 * 60);
        assertThat(Rig.samples(old)).isGreaterThan(2_100_000);
        assertThat(old.findings().assessment().threshold()).isFinite().isPositive();
        assertThat(old.findings().episodes()).isZero();
        assertThat(old.weightRatio()).isEqualTo(1);
        vm.usage = 1;
        vm.packets += 1_000_000;
        VmReport faulty = rig.run(2);
        assertThat(faulty.anomalous()).isTrue();
        assertThat(faulty.burst().bursts()).isOne();
    }

    enum Restart {
        ANNOUNCED_REBOOT(rig -> rig.vm.reboots++),
        REBOOT_SEEN_IN_THE_GUESTS_COUNTERS(rig -> rig.vm.guestFaults = 0),
        OLD_ID_AFTER_LIBVIRTD_RESTARTS(rig -> rig.vm.runNanos = 0),
        REBOOT_WHILE_THE_DAEMON_IS_DOWN(rig -> {
            rig.stopFor(60);
            rig.vm.guestFaults = 0;
        }),
        RESTART_WHILE_THE_DAEMON_IS_DOWN(rig -> {
            rig.stopFor(60);
            rig.vm.runNanos = 0;
        }),
        MORE_MEMORY_WHILE_THE_DAEMON_IS_DOWN(rig -> {
            rig.stopFor(60);
            rig.resize(2 * GIB, 2 * GIB, 1);
        }),
        MORE_VCPUS_WHILE_THE_DAEMON_IS_DOWN(rig -> {
            rig.stopFor(60);
            rig.resize(GIB, GIB, 2);
        });

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold nothing.
        private final Consumer<Rig> stage;

        Restart(Consumer<Rig> stage) {
            this.stage = stage;
        }
    }

    @ParameterizedTest
    @EnumSource
    void anyRestartOrResizeWarmsUpAndItsRefillIsNoLeak(Restart restart) {
        vm.startedEpochMillis = Unknown.VALUE;
        vm.usedBytes = 800 << 20;
        rig.run(24 * 60);
        restart.stage.accept(rig);
        vm.usedBytes = 100 << 20;
        assertThat(rig.run(1).watch()).isEqualTo(Watch.WARMING_UP);
        rig.run(40, () -> {
            vm.usedBytes = Math.min(800 << 20, vm.usedBytes + (6 << 20));
            assertThat(rig.report.vms().get(0).findings().assessment().secondsUntilMemoryFull())
                    .isNaN();
        });
        assertThat(rig.run(60).watch()).isEqualTo(Watch.SCORED);
        assertThat(rig.report.episodes()).isEmpty();
    }

    @Test
    void aHostThatRebootedWarmsUp() {
        long bootMillis = vm.now.epochMillis();
        for (int boot = 0; boot < 2; boot++) {
            for (long second = 0; second < 3600; second += 15) {
                vm.now = vm.now.plusSeconds(15);
                HostReading host = new HostReading(
                        vm.now,
                        bootMillis,
                        1,
                        100 * second,
                        0,
                        1000 * second,
                        List.of(new HostMemory(0, 100, 50, 0)),
                        0,
                        List.of(),
                        new NetworkReading(vm.now, List.of()));
                Report report = rig.step(new Readings(vm.now, true, List.of(), List.of(), host, null, null, List.of()));
                if (second % 600 == 0) {
                    assertThat(report.host().findings().assessment().ready()).isEqualTo(second > 900);
                }
            }
            rig.stopFor(120);
            bootMillis = vm.now.epochMillis();
        }
    }

    @Test
    void aVmThatMigratesBackIsScoredAtOnce() {
        rig.run(60);
        vm.info = new VmInfo(VmInfo.RUNNING, VmInfo.MIGRATED, 9, GIB, GIB, 1);
        vm.runNanos = vm.writeBytes = vm.packets = 0;
        assertThat(rig.run(1).watch()).isEqualTo(Watch.SCORED);
    }

    @Test
    void aBalloonIsNeitherAResizeNorALeakAndHidesNoLeak() {
        vm.usedBytes = 300 << 20;
        rig.run(120);
        rig.run(30, () -> {
            rig.resize(GIB, vm.info.memoryBytes() - (5 << 20), 1);
            assertThat(rig.report.vms().get(0).watch()).isEqualTo(Watch.SCORED);
            assertThat(rig.report.vms().get(0).findings().assessment().secondsUntilMemoryFull())
                    .isNaN();
        });
        VmReport leaking = rig.run(30, () -> {
            rig.resize(GIB, vm.info.memoryBytes() == GIB ? 900 << 20 : GIB, 1);
            vm.usedBytes += 4 << 20;
        });
        assertThat(leaking.conditions()).map(Condition::kind).contains(Condition.Kind.MEMORY_NEARLY_FULL);
    }

    @Test
    void downtimeIsNoStepOfTheClock() {
        double threshold = rig.run(3 * 24 * 60).findings().assessment().threshold();
        rig.stopFor(16 * 60);
        assertThat(rig.run(5).findings().assessment().threshold()).isCloseTo(threshold, withinPercentage(5));
    }

    @Test
    void aShortLifeLeavesNoModel() {
        rig.run(0.5);
        rig.stopFor(0);
        assertThat(rig.models).isEmpty();
    }

    @Test
    void aModelThatCannotBeReadIsNotOverwrittenAndTakesOverOnceItCan() {
        long before = Rig.samples(rig.run(600));
        rig.stopFor(0);
        DetectorState saved = rig.models.get(vm.uuid);
        rig.unreadable = true;
        assertThat(rig.run(60).watch()).isEqualTo(Watch.SCORED);
        assertThat(rig.models.get(vm.uuid)).isSameAs(saved);
        rig.unreadable = false;
        assertThat(Rig.samples(rig.run(1))).isGreaterThan(before);
    }
}
