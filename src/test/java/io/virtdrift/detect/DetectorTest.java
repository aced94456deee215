package io.virtdrift.detect;

import static io.virtdrift.detect.Recording.DAY;
import static io.virtdrift.detect.Recording.HOUR;
import static io.virtdrift.detect.Recording.MINUTE;
import static io.virtdrift.sample.Feature.CPU_STEAL_RATIO;
import static io.virtdrift.sample.Feature.DISK_LATENCY_SECONDS;
import static io.virtdrift.sample.Feature.MEMORY_USED_RATIO;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Resource;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetectorTest {
    private static final Duration WARM_UP = Duration.ofMinutes(15);

    private final Machines machines = new Machines(1, 60);
    private final Detector detector = new Detector(Feature.METRICS, WARM_UP);

    @Test
    void warmUpIsVisibleAndSilent() {
        Recording vm = machines.server(HOUR);
        vm.from(12 * MINUTE).set(CPU_STEAL_RATIO, 0.9);

        Assessment early = vm.from(0, 14 * MINUTE).playTo(detector).last();
        assertThat(early.ready()).isFalse();
        assertThat(early.warmUpRatio()).isEqualTo(14 / 15.0);
        assertThat(early.score()).isNaN();
        assertThat(early.anomalous()).isFalse();
        assertThat(vm.from(14 * MINUTE, MINUTE).playTo(detector).last().ready()).isTrue();
    }

    @Test
    void aGapIsNoWarmUpButAGappyVmBecomesReady() {
        Recording vm = machines.idle(DAY);
        for (int hour = 0; hour < 24; hour++) {
            vm.from(hour * HOUR + 2 * MINUTE, 58 * MINUTE).drop();
        }
        assertThat(vm.from(0, 2 * HOUR).playTo(detector).last().ready()).isFalse();
        assertThat(vm.from(2 * HOUR).playTo(detector).last().ready()).isTrue();
    }

    @Test
    void anAnomalyIsExplainedInRealUnits() {
        Recording vm = machines.server(2 * DAY);
        vm.from(2 * DAY - 5 * MINUTE).set(DISK_LATENCY_SECONDS, 0.031);

        Assessment last = vm.from(0).playTo(detector).last();
        assertThat(last.explanation()).matches("disk latency 31 ms, usually 1\\.[4-7] ms");
        assertThat(last.shareOf(Resource.DISK)).isGreaterThan(0.9);
        assertThat(last.score()).isGreaterThan(last.threshold());
    }

    @Test
    void harmThatNeverEndsIsHeldForThreeDaysAndThenVisiblyAccepted() {
        Recording vm = machines.server(7 * DAY);
        vm.from(2 * DAY).set(CPU_STEAL_RATIO, 0.35);

        Verdicts verdicts = vm.from(0).playTo(detector);
        assertThat(verdicts.harmed(2 * DAY, 5 * DAY, Harm.SLOWED)).hasSize(3 * 24 * 60);
        assertThat(verdicts.onsets()).hasSize(1);
        assertThat(verdicts.newNormals()).isOne();
    }

    @Test
    void aSymptomAtALimitOfItsOwnIsNoHarm() {
        Recording vm = machines.server(2 * DAY);
        vm.from(DAY, HOUR).times(50, DISK_LATENCY_SECONDS);
        vm.from(0, DAY).playTo(detector);
        for (int second = DAY; second < DAY + 30 * MINUTE; second += MINUTE) {
            detector.excuse(Resource.DISK);
            assertThat(vm.from(second, MINUTE).playTo(detector).onsets()).isEmpty();
        }
        assertThat(vm.from(DAY + 30 * MINUTE, 2 * MINUTE)
                        .playTo(detector)
                        .last()
                        .harm())
                .isEqualTo(Harm.SLOWED);
    }

    @Test
    void oneHighRowAlarmsForItsOwnTimeAndOneRowMore() {
        Recording vm = new Machines(1, 300).server(3 * DAY);
        vm.from(2 * DAY, 300).times(1000, Recording.DISK);
        assertThat(vm.play().alarms(2 * DAY, DAY)).containsExactly(2 * DAY, 2 * DAY + 300);
    }

    @Test
    void aRepeatedTimeIsNoWarmUp() {
        for (int row = 0; row < 10_000; row++) {
            detector.observe(1e9, 0, new double[Feature.METRICS.size()]);
        }
        assertThat(detector.assessment().warmUpRatio()).isZero();
    }

    /** Four hours are a whole number of learning periods, so some change is accepted just as one begins. */
    @Test
    void aChangeIsAcceptedOnceWheneverItBegan() {
        for (int minute = 0; minute < 30; minute++) {
            Recording vm = new Machines(1, 60).idle(2 * DAY);
            vm.from(DAY + minute * MINUTE).set(Feature.CPU_USAGE_RATIO, 0.22);
            assertThat(vm.play().onsets()).hasSize(1);
        }
    }

    @Test
    void aYoungIdleGuestsBlipsAreNoLevelToFallFrom() {
        for (int seed = 0; seed < 100; seed++) {
            assertThat(new Machines(seed, 15).idle(3 * HOUR).play().onsets()).isEmpty();
        }
    }

    @Test
    void oneWildSampleOfASymptomIsNoEpisode() {
        Recording vm = new Machines(1, 15).server(4 * DAY);
        vm.from(3 * DAY, 15).set(CPU_STEAL_RATIO, 1).set(DISK_LATENCY_SECONDS, 5);
        assertThat(vm.play().alarms(3 * DAY, HOUR)).isEmpty();
    }

    @Test
    void officeHoursExplainNoSlowDisk() {
        Recording vm = new Machines(1, 15).server(6 * DAY);
        for (int day = 0; day < 6; day++) {
            vm.from(day * DAY + 7 * HOUR, 12 * HOUR).times(30, Recording.DISK);
        }
        vm.from(5 * DAY + 12 * HOUR, HOUR).times(20, DISK_LATENCY_SECONDS);
        Verdicts verdicts = vm.play();
        assertThat(verdicts.harmed(0, 5 * DAY + 12 * HOUR, Harm.SLOWED)).isEmpty();
        assertThat(verdicts.harmed(5 * DAY + 12 * HOUR, 10 * MINUTE, Harm.SLOWED))
                .isNotEmpty();
    }

    @Test
    void aLongNightlyJobExplainsItsOwnLatency() {
        Recording vm = new Machines(1, 15).server(8 * DAY);
        for (int day = 0; day < 8; day++) {
            vm.from(day * DAY + HOUR, 3 * HOUR).times(50, Recording.DISK).times(15, DISK_LATENCY_SECONDS);
        }
        assertThat(vm.play().harmed(0, 8 * DAY, Harm.SLOWED)).isEmpty();
    }

    @Test
    void aBlipIsNoEpisodeHoweverLarge() {
        Recording vm = new Machines(1, 15).idle(2 * DAY);
        vm.from(DAY + HOUR, 30).set(Feature.DISK_WRITE_BYTES_PER_SECOND, 1e9).set(Feature.CPU_USAGE_RATIO, 1);

        assertThat(vm.play().onsets()).isEmpty();
    }

    @Test
    void aStepInMemoryIsNoLeak() {
        Recording vm = machines.server(3 * DAY);
        vm.from(2 * DAY).change(MEMORY_USED_RATIO, (used, done) -> used + 0.35);

        for (int second = 0; second < 3 * DAY; second += 10 * MINUTE) {
            assertThat(vm.from(second, 10 * MINUTE).playTo(detector).last().secondsUntilMemoryFull())
                    .isNaN();
        }
    }

    @Test
    void aLeakOutlastsMissingReadingsAndEndsWhenMemoryIsFreed() {
        Recording vm = machines.server(3 * DAY);
        vm.from(2 * DAY, 10 * HOUR).change(MEMORY_USED_RATIO, (used, done) -> used + 0.45 * done);
        vm.from(2 * DAY + 9 * HOUR, 5 * MINUTE).set(MEMORY_USED_RATIO, Double.NaN);

        Verdicts verdicts = vm.from(0).playTo(detector);
        assertThat(verdicts.onsets()).hasSize(1);
        assertThat(verdicts.harmed(2 * DAY + 9 * HOUR, DAY, Harm.MEMORY)).hasSize(60);
        assertThat(verdicts.newNormals()).isZero();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-30, 0.001, 8, 1024, 1e30})
    void anUnnamedColumnsUnitChangesNothing(double unit) {
        boolean alarmed = false;
        Detector plain = new Detector(List.of("a", "b", "c"), WARM_UP);
        Detector scaled = new Detector(List.of("a", "b", "c"), WARM_UP);
        for (int minute = 0; minute < 3000; minute++) {
            double[] row = {machines.jitter(0.1), machines.jitter(0.5) - 1, minute % 1000 > 990 ? machines.jitter(1) : 0
            };
            plain.observe(60.0 * minute, 60, row);
            scaled.observe(60.0 * minute, 60, new double[] {row[0] * unit, row[1] / unit, row[2] * unit});
            assertThat(List.of(scaled.score(), scaled.anomalous(), scaled.topMetric()))
                    .isEqualTo(List.of(plain.score(), plain.anomalous(), plain.topMetric()));
            alarmed |= plain.anomalous();
        }
        assertThat(alarmed).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e300, -1e300, 1e12, Double.POSITIVE_INFINITY, Double.MIN_VALUE})
    void anAbsurdReadingDoesNotDeafenTheDetector(double absurd) {
        Detector unnamed = new Detector(List.of("a", "b"), WARM_UP);
        for (int minute = 0; minute < 3005; minute++) {
            double a = minute == 2800 ? absurd : machines.jitter(0.1) * (minute < 3000 ? 1 : 10);
            unnamed.observe(60.0 * minute, 60, new double[] {a, machines.jitter(0.1)});
            if (minute == 2999) {
                assertThat(unnamed.anomalous()).isFalse();
            }
        }
        assertThat(unnamed.anomalous()).isTrue();
        assertThat(unnamed.score()).isFinite();
    }

    @Test
    void afterAYearItIsAsQuietAndAsKeenAsAfterAWeek() {
        Recording vm = machines.server(366 * DAY);
        vm.from(365 * DAY, 10 * MINUTE).times(20, DISK_LATENCY_SECONDS);
        vm.from(0, 7 * DAY).playTo(detector);

        Verdicts year = vm.from(7 * DAY, 358 * DAY).playTo(detector);
        assertThat(year.onsets()).hasSizeLessThanOrEqualTo(6);

        assertThat(year.last().samples()).isEqualTo(365L * 24 * 60 - 4);
        assertThat(vm.from(365 * DAY).playTo(detector).blamed(365 * DAY, 2 * MINUTE))
                .contains(DISK_LATENCY_SECONDS);
    }
}
