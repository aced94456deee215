package io.virtdrift.backtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.detect.Harm;
import io.virtdrift.engine.Memory;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import io.virtdrift.testing.Backfill;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.ScriptedVm;
import io.virtdrift.testing.VictoriaMetrics;
import io.virtdrift.testing.WorkingVm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that are learned from a real Prometheus, and from VictoriaMetrics. */
final class HistoryIT {
    private static final int MINUTE = 4;
    private static final int HOUR = 60 * MINUTE;
    private static final int DAY = 24 * HOUR;

    /** By name, each as it is at the end of what was scraped. */
    private static final Map<String, WorkingVm> VMS = new HashMap<>();

    private static final Map<UUID, DetectorState> LEFT_BEHIND = new HashMap<>();
    private static Instant end;
    private static long faultStartMillis;
    private static PrometheusServer prometheus;
    private static VictoriaMetrics victoria;

    private static void slow(ScriptedVm vm) {
        vm.latencySeconds = 0.19;
    }

    private static WorkingVm fortnight() {
        return new WorkingVm("steady", 1, end.minus(Duration.ofDays(14)));
    }

    @BeforeAll
    static void backfill(@TempDir Path dir) throws IOException {
        end = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(1));
        Backfill past = new Backfill(dir);
        WorkingVm steady = fortnight();
        IntStream.range(0, 14 * DAY).forEach(step -> past.scrape(step < 9 * DAY ? "a" : "b", steady.next()));
        for (String name : List.of("faulty", "accepted", "forgotten", "back")) {
            VMS.put(name, new WorkingVm(name, 2, end.minus(Duration.ofHours(3))));
        }
        WorkingVm namesake = new WorkingVm("faulty", 3, end.minus(Duration.ofHours(3)));
        try (NewHost first = new NewHost(null, keeping(LEFT_BEHIND))) {
            for (int step = 0; step < 3 * HOUR; step++) {
                boolean late = step >= 2 * HOUR;
                past.scrape("c", namesake.next(HistoryIT::slow));
                for (WorkingVm vm : VMS.values()) {
                    VmReading reading = late ? vm.next(HistoryIT::slow) : vm.next();
                    past.scrape(vm.vm.name.equals("back") && step < HOUR ? "here" : "a", reading);
                    tellOfTheLastHour(past, reading, step - 2 * HOUR);
                    if (vm.vm.name.equals("back") && step < HOUR) {
                        first.see(reading);
                    }
                }
            }
            first.saveAll();
        }
        Path samples = past.load();
        prometheus = PrometheusServer.start(dir, "{}");
        victoria = VictoriaMetrics.holding(dir.resolve("victoria"), samples);
    }

    /** What the old host's agent exported once the disks were slow. */
    private static void tellOfTheLastHour(Backfill past, VmReading vm, int step) {
        faultStartMillis = end.minus(Duration.ofMinutes(59)).toEpochMilli() + 123;
        String name = vm.definition().name();
        if (name.equals("faulty") && step >= MINUTE) {
            past.own("a", vm, "anomaly_start_timestamp_seconds", "", faultStartMillis / 1e3);
        } else if (!name.equals("back") && step >= 20 * MINUTE) {
            past.own(
                    "a",
                    vm,
                    name + "_timestamp_seconds",
                    "",
                    end.minus(Duration.ofMinutes(40)).toEpochMilli() / 1e3);
        }
    }

    private static Memory keeping(Map<UUID, DetectorState> models) {
        return new Memory() {
            @Override
            public Recall recall(UUID machine) {
                return new Recall(false, models.get(machine));
            }

            @Override
            public void keep(UUID machine, Supplier<DetectorState> state) {
                models.put(machine, state.get());
            }
        };
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(prometheus).ifPresent(PrometheusServer::close);
        Optional.ofNullable(victoria).ifPresent(VictoriaMetrics::close);
    }

    /** It migrates in, and three minutes of its samples come before its past does. */
    private static VmReport arrive(NewHost host, String name) {
        WorkingVm vm = VMS.get(name);
        vm.vm.info = new VmInfo(VmInfo.RUNNING, VmInfo.MIGRATED, 9, 1L << 30, 1L << 30, 1);
        vm.vm.startedEpochMillis = end.toEpochMilli();
        IntStream.range(0, 3 * MINUTE).forEach(step -> host.see(vm.next(HistoryIT::slow)));
        host.settle();
        return host.see(vm.next(HistoryIT::slow));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void overTheNextWeekItRaisesTheSameHarmAsAModelThatWatchedAllAlong(boolean fromVictoria) {
        WorkingVm vm = fortnight();
        try (NewHost allAlong = new NewHost(null, Memory.NONE);
                NewHost fresh = new NewHost(fromVictoria ? victoria.url() : prometheus.url(), Memory.NONE)) {
            IntStream.range(0, 14 * DAY).forEach(step -> allAlong.see(vm.next()));
            allAlong.episodes.clear();
            for (int step = 0; step < 7 * DAY; step++) {
                VmReading reading = vm.next(faultAt(step));
                allAlong.see(reading);
                fresh.see(reading);
                if (step == 0) {
                    assertThat(fresh.settle().origin().describe())
                            .isEqualTo("learned from 14 days in Prometheus and 1 s on this host");
                }
            }

            assertThat(allAlong.episodes.values())
                    .extracting(episode -> episode.peak().harm())
                    .contains(Harm.SLOWED, Harm.SILENT, Harm.MEMORY);
            assertThat(fresh.episodes.values())
                    .as("the nightly job is known, and so are the spikes")
                    .zipSatisfy(allAlong.episodes.values(), (learned, watched) -> {
                        assertThat(learned.peak().harm())
                                .isEqualTo(watched.peak().harm());
                        assertThat(learned.endEpochMillis()).isCloseTo(watched.endEpochMillis(), within(60_000L));
                    });
        }
    }

    /** One each afternoon, when no job runs. */
    private static Consumer<ScriptedVm> faultAt(int step) {
        int into = step % DAY - 14 * HOUR;
        return vm -> {
            if (into >= 0 && into < HOUR) {
                switch (step / DAY % 5) {
                    case 0 -> vm.latencySeconds *= 20;
                    case 1 -> vm.stealRatio = 0.2;
                    case 2 -> vm.busy = false;
                    case 3 -> vm.usedBytes += (600L << 20) * into / HOUR;
                    default -> vm.latencySeconds *= 8;
                }
            }
        };
    }

    @Test
    void aFaultGoesOnAsTheSameEpisodeAndNoLiveSampleIsLost() {
        try (NewHost host = new NewHost(prometheus.url(), Memory.NONE)) {
            VmReport vm = arrive(host, "faulty");
            assertThat(vm.conditions().get(0).text())
                    .as("its namesake's disk has always been slow")
                    .matches("disk latency 190 ms, usually 2(\\.\\d)? ms.*");
            assertThat(host.episodes).containsOnlyKeys(Episode.idOf(vm.uuid(), faultStartMillis));
            assertThat(vm.origin().watchedSeconds() - vm.origin().historySeconds())
                    .as("twelve samples, of which the first spans the handover too")
                    .isEqualTo(195);
        }
    }

    @ParameterizedTest
    @CsvSource({"accepted, 170", "forgotten, 35"})
    void whatWasAcceptedOrForgottenStaysSo(String name, int minutesLearned) {
        try (NewHost host = new NewHost(prometheus.url(), Memory.NONE)) {
            VmReport vm = arrive(host, name);
            assertThat(vm.conditions()).isEqualTo(Condition.NONE);
            assertThat(vm.origin().historySeconds() / 60).isCloseTo(minutesLearned, within(6.0));
        }
    }

    @Test
    void aVmThatReturnsLearnsOnlyTheStretchThatItMissed() {
        Map<UUID, DetectorState> models = new HashMap<>(LEFT_BEHIND);
        models.replaceAll((uuid, model) -> model.with(Map.of("history.settled", 1.0)));
        try (NewHost host = new NewHost(prometheus.url(), keeping(models))) {
            VmReport vm = arrive(host, "back");
            assertThat(vm.conditions().get(0).kind()).isEqualTo(Condition.Kind.SLOWED);
            assertThat(vm.origin().describe())
                    .matches("learned from (2 h|11\\d min) in Prometheus and 5\\d min on this host");
        }
    }

    @Test
    void withoutAnAnswerOrAPastItWarmsUpAndSaysWhy() {
        for (Map.Entry<String, String> store : Map.of(
                        "http://127.0.0.1:2", "cannot be reached", prometheus.url(), "Prometheus has none of it")
                .entrySet()) {
            WorkingVm vm = new WorkingVm("new", 4, end);
            try (NewHost host = new NewHost(store.getKey(), Memory.NONE)) {
                host.see(vm.next());
                assertThat(host.settle().conditions().get(0).text())
                        .contains("learning what is normal", "its past will be tried again", store.getValue());
                IntStream.range(0, 16 * MINUTE).forEach(step -> host.see(vm.next()));
                assertThat(host.see(vm.next()).watch()).isEqualTo(Watch.SCORED);
            }
        }
    }
}
