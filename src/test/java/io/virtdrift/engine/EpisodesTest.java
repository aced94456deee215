package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.detect.Detector;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.History;
import io.virtdrift.sample.Stopwatch;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.ScriptedVm;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** An episode from its first sample to the end of its retention. */
final class EpisodesTest {
    private final Rig rig = new Rig();
    private final ScriptedVm vm = rig.vm;

    private Episode starve(double minutes) {
        rig.run(120);
        vm.stealRatio = 0.5;
        return rig.run(minutes).findings().ongoing().orElseThrow();
    }

    private Episode only() {
        assertThat(rig.report.episodes()).hasSize(1);
        return rig.report.episodes().get(0);
    }

    @Test
    void itEndsWhenTheFaultStopsAndKeepsItsSuspect() {
        ScriptedVm hog = new ScriptedVm();
        hog.uuid = new UUID(8, 8);
        hog.name = "hog";
        rig.neighbours.add(hog);
        rig.run(120);
        hog.usage = 0.9;
        vm.stealRatio = 0.5;
        rig.run(10);
        long stopped = vm.now.epochMillis();
        hog.usage = 0.2;
        vm.stealRatio = 0;

        Episode episode = rig.run(60).findings().latest();
        assertThat(episode.outcome()).isEqualTo(Episode.Outcome.RECOVERED);
        assertThat(episode.endEpochMillis()).isBetween(stopped, stopped + 30_000);
        assertThat(episode.peak().text()).startsWith("stolen CPU 50%");
        assertThat(episode.suspects()).map(suspect -> suspect.vm().name()).containsExactly("hog");
        assertThat(episode.chart().columns().anomalous()).startsWith(0).contains(1);
        assertThat(rig.journal).containsEntry(episode.id(), episode);
    }

    @Test
    void itAndItsConditionsLastThroughATimeoutAnOutageAndACrash() {
        Episode begun = starve(5);
        Supplier<List<Double>> since = () -> rig.run(1).conditions().stream()
                .map(Condition::sinceEpochSeconds)
                .toList();
        List<Double> before = since.get();
        assertThat(before).hasSize(2).allMatch(time -> time < vm.now.epochSeconds() - 200);

        vm.timedOut = true;
        rig.run(1);
        vm.timedOut = false;
        assertThat(since.get()).isEqualTo(before);
        vm.now = vm.now.plusSeconds(400);
        rig.step(new Readings(vm.now, false, List.of(), List.of(), null, null, null, List.of()));
        assertThat(since.get()).isEqualTo(before);
        rig.crash();
        assertThat(since.get()).isEqualTo(before);
        assertThat(only().id()).isEqualTo(begun.id());
        assertThat(rig.run(1).findings().episodes()).isOne();
    }

    @Test
    void aPauseHasItsTrueStartOrNone() {
        rig.run(60);
        vm.info = new VmInfo(VmInfo.PAUSED, 1, 1, 1L << 30, 1L << 30, 1);
        double paused = vm.now.epochSeconds() + ScriptedVm.STEP_SECONDS;
        rig.run(120);
        rig.crash();
        assertThat(rig.run(1).conditions().get(0).sinceEpochSeconds()).isEqualTo(paused);
        rig.stopFor(86_400);
        assertThat(rig.run(1).conditions().get(0).sinceEpochSeconds()).isNaN();
    }

    @Test
    void shuttingTheVmOffInterruptsItAndItIsKeptForTheRetention() {
        starve(5);
        vm.info = new VmInfo(VmInfo.SHUT_OFF, 1, -1, 1L << 30, 1L << 30, 1);
        rig.run(1);
        rig.stopFor(29 * 86_400);
        rig.run(1);
        assertThat(only().outcome()).isEqualTo(Episode.Outcome.INTERRUPTED);
        rig.stopFor(2 * 86_400);
        rig.run(1);
        assertThat(rig.report.episodes()).isEmpty();
        assertThat(rig.journal).isEmpty();
    }

    @Test
    void aVmThatLeftWhileTheDaemonWasDownLeavesNoneOngoing() {
        starve(5);
        rig.stopFor(60);
        rig.step(Readings.ofVms(vm.now, List.of()));
        assertThat(only().outcome()).isEqualTo(Episode.Outcome.INTERRUPTED);
    }

    @Test
    void aGapIsNoPartOfIt() {
        Episode begun = starve(40);
        vm.now = vm.now.plusSeconds(26 * 3600);
        rig.run(5);
        assertThat(rig.journal.get(begun.id()).outcome()).isEqualTo(Episode.Outcome.INTERRUPTED);
        assertThat(rig.report.episodes()).allMatch(episode -> episode.seconds() <= 40 * 60);
    }

    @Test
    void aRestartOrEmptyCellsAreNoRecovery() {
        starve(5);
        vm.reboots++;
        rig.run(1);
        assertThat(only().outcome()).isEqualTo(Episode.Outcome.INTERRUPTED);

        List<String> metrics = List.of("cpu_usage_ratio", "memory_used_ratio");
        Machine file = new Machine(
                Reports.identity("file"),
                metrics,
                new Detector(metrics, Duration.ofMinutes(15)),
                Machine.Listener.NONE);
        Stopwatch rows = new Stopwatch();
        for (int minute = 0; minute < 400; minute++) {
            file.observe(
                    rows.sampleAt(
                            60.0 * minute, new double[] {minute < 300 ? 0.1 : minute < 320 ? 1 : Double.NaN, 0.5}),
                    false);
        }
        assertThat(file.findings().latest().outcome()).isEqualTo(Episode.Outcome.INTERRUPTED);
    }

    @Test
    void aRestlessVmPushesOutOnlyItsOwn() {
        EpisodeLog log = new EpisodeLog(rig, Duration.ofDays(30));
        Episode rare = Reports.episode(Reports.identity("calm"), 0, 1, Episode.Outcome.RECOVERED, Reports.SLOW_DISK);
        log.keep(rare);
        for (int start = 1; start < EpisodeLog.MOST_EPISODES + 10; start++) {
            log.keep(Reports.episode(
                    Reports.identity("restless"), start, start, Episode.Outcome.RECOVERED, Reports.SLOW_DISK));
        }
        assertThat(log.newestFirst()).hasSize(EpisodeLog.MOST_EPISODES).endsWith(rare);
        assertThat(rig.journal).hasSize(EpisodeLog.MOST_EPISODES);
    }

    @Test
    void aLongEpisodesChartKeepsItsWholeSpanAndItsPeak() {
        History chart = History.EMPTY;
        for (int second = 1; second <= 100_000; second++) {
            chart = chart.plusLatestOf(History.EMPTY.plus(second, second == 777 ? 9 : 1, 0.5, true, false, 0));
        }
        assertThat(chart.size()).isLessThanOrEqualTo(History.CAPACITY);
        assertThat(chart.columns().score()).contains(9f);
        assertThat(chart.columns().time()).isSorted().endsWith(100_000L).anyMatch(time -> time < 1000);
    }
}
