package io.virtdrift.detect;

import static io.virtdrift.detect.Recording.DAY;
import static io.virtdrift.detect.Recording.HOUR;
import static io.virtdrift.detect.Recording.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.sample.Feature;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DetectorStateTest {
    private static final Duration WARM_UP = Duration.ofMinutes(15);

    private final Detector detector = new Detector(Feature.METRICS, WARM_UP);

    /** Restoring before every sample shows any number that is left out of the state. */
    @Test
    void aRestoredDetectorContinuesBitForBit() {
        Recording vm = new Machines(1, 120).server(3 * DAY);
        vm.from(2 * HOUR, 8 * HOUR).set(Feature.CPU_STEAL_RATIO, 0.4);
        vm.from(DAY + 14 * HOUR, 3 * DAY).times(30, Recording.DISK);
        vm.from(DAY, 8 * HOUR).change(Feature.MEMORY_USED_RATIO, (used, done) -> used + 0.5 * done);
        vm.from(DAY + 7 * HOUR, 30 * MINUTE).set(Feature.MEMORY_USED_RATIO, Double.NaN);
        Detector restored = new Detector(Feature.METRICS, WARM_UP);
        int alarms = 0;
        int accepted = 0;
        for (int second = 0; second < 3 * DAY; second += 120) {
            if (second == DAY + 12 * HOUR) {
                detector.settle();
                restored.settle();
            }
            restored = Detector.restore(restored.state(), Feature.METRICS, WARM_UP);
            assertThat(restored.assessment()).isEqualTo(detector.assessment());
            double clockError = second > DAY + 10 * HOUR ? -HOUR : 0;
            accepted += vm.from(second, 120).playTo(detector, clockError).newNormals();
            alarms += detector.anomalous() && !restored.anomalous() ? 1 : 0;
            vm.from(second, 120).playTo(restored, clockError);
        }
        assertThat(restored.state()).isEqualTo(detector.state());
        assertThat(Detector.lastEpochSecondsOf(restored.state()))
                .isEqualTo(Recording.START_EPOCH_SECONDS + 3 * DAY - 120 - HOUR);
        assertThat(alarms).isGreaterThanOrEqualTo(2);
        assertThat(accepted).isPositive();
    }

    @Test
    void aStateIsACopy() {
        DetectorState before = detector.state();
        new Machines(1, 60).server(HOUR).from(0).playTo(detector);

        assertThat(before)
                .isEqualTo(new Detector(Feature.METRICS, WARM_UP).state())
                .isNotEqualTo(detector.state());
    }

    @Test
    void aReadyModelStaysReadyUnderALongerWarmUp() {
        new Machines(1, 60).server(HOUR).from(0).playTo(detector);

        assertThat(Detector.restore(detector.state(), Feature.METRICS, Duration.ofDays(1))
                        .ready())
                .isTrue();
    }

    @Test
    void metricsThatComeGoOrMoveCostOnlyThemselves() {
        Detector old = new Detector(List.of("gone", "kept"), WARM_UP);
        for (int minute = 0; minute < 2000; minute++) {
            old.observe(60.0 * minute, 60, new double[] {1, 200});
        }
        Detector today = Detector.restore(old.state(), List.of("kept", "new", "newer"), WARM_UP);
        for (int minute = 2000; minute < 2030; minute++) {
            today.observe(60.0 * minute, 60, new double[] {minute < 2025 ? 200 : 5000, 7, 8});
        }
        assertThat(today.anomalous()).isTrue();
        assertThat(today.assessment().explanation()).isEqualTo("kept 5,000, usually 200");
    }
}
