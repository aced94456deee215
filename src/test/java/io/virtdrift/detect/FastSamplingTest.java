package io.virtdrift.detect;

import static io.virtdrift.sample.Feature.CPU_STEAL_RATIO;
import static io.virtdrift.sample.Feature.CPU_USAGE_RATIO;
import static io.virtdrift.sample.Feature.DISK_LATENCY_SECONDS;
import static io.virtdrift.sample.Feature.DISK_REQUESTS_PER_SECOND;
import static io.virtdrift.sample.Feature.DISK_WRITE_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.MEMORY_USED_RATIO;
import static io.virtdrift.sample.Feature.NETWORK_PACKETS_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.sample.Feature;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small guests on a crowded host, sampled each second, that go wrong just after a short warm-up. */
@ParameterizedClass
@ValueSource(ints = {2, 6, 10, 30, 60})
class FastSamplingTest {
    private static final int SEEDS = 20;
    private static final int SOON = 30;

    private final int warmUpSeconds;
    private final int start;

    FastSamplingTest(int warmUpSeconds) {
        this.warmUpSeconds = warmUpSeconds;
        start = warmUpSeconds + 3;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5, 1})
    void quietGuestsRaiseNothing(double usage) {
        for (int seed = 0; seed < SEEDS; seed++) {
            assertThat(new Machines(seed, 1)
                            .crowded(600, usage)
                            .from(0)
                            .playTo(detector())
                            .onsets())
                    .isEmpty();
        }
    }

    @Test
    void aSpinLeadsTheStealThatItBrings() {
        check(0, fault -> fault.set(CPU_USAGE_RATIO, 0.61).set(CPU_STEAL_RATIO, 0.39), CPU_USAGE_RATIO);
    }

    @Test
    void stealLeadsTheFallInUseThatItBrings() {
        check(1, fault -> fault.set(CPU_USAGE_RATIO, 0.5).set(CPU_STEAL_RATIO, 0.5), CPU_STEAL_RATIO);
    }

    @Test
    void aHangIsCaught() {
        check(0.4, fault -> fault.set(CPU_USAGE_RATIO, 0), CPU_USAGE_RATIO);
    }

    @Test
    void aDiskFloodLeadsTheCpuAndLatencyThatItCosts() {
        check(
                0,
                fault -> fault.set(CPU_USAGE_RATIO, 1)
                        .set(DISK_WRITE_BYTES_PER_SECOND, 5e6)
                        .set(DISK_REQUESTS_PER_SECOND, 80)
                        .set(DISK_LATENCY_SECONDS, 0.05),
                DISK_WRITE_BYTES_PER_SECOND);
    }

    @Test
    void aPacketFloodLeadsTheCpuThatItCosts() {
        check(
                0,
                fault -> fault.set(CPU_USAGE_RATIO, 1)
                        .set(NETWORK_PACKETS_PER_SECOND, 1000)
                        .set(NETWORK_TRANSMIT_BYTES_PER_SECOND, 90e3),
                NETWORK_PACKETS_PER_SECOND);
    }

    @Test
    void aFastLeakIsNamedWithTheTimeLeft() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Recording guest = new Machines(seed, 1).crowded(start + 60, 0);
            guest.from(start).set(CPU_USAGE_RATIO, 1).change(MEMORY_USED_RATIO, (used, done) -> used + 0.7 * done);
            Assessment last = guest.from(0, start + 40).playTo(detector()).last();
            assertThat(last.anomalous()).isTrue();
            assertThat(last.causes().get(0).metric()).isEqualTo(MEMORY_USED_RATIO.metric());
            assertThat(last.secondsUntilMemoryFull()).isCloseTo(29, within(5.0));
        }
    }

    @Test
    void theUsualCpuUseStaysTheGuestsOwnThroughAFault() {
        Recording guest = new Machines(1, 1).crowded(start + 1800, 0);
        guest.from(start).set(CPU_USAGE_RATIO, 1);
        Detector detector = detector();
        for (int second = 0; second < start + 1800; second++) {
            Cause cpu = guest.from(second, 1).playTo(detector).last().causes().stream()
                    .filter(cause -> cause.metric().equals(CPU_USAGE_RATIO.metric()))
                    .findFirst()
                    .orElseThrow();
            assertThat(cpu.usual()).isBetween(0.0, 0.06);
        }
        assertThat(detector.anomalous()).isTrue();
    }

    /** The fault is named soon, held for five minutes, and cleared after its end. */
    private void check(double usage, Consumer<Recording.Stretch> fault, Feature cause) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Recording guest = new Machines(seed, 1).crowded(start + 480, usage);
            fault.accept(guest.from(start, 300));
            Verdicts verdicts = guest.from(0).playTo(detector());
            assertThat(verdicts.blamed(start, SOON)).contains(cause);
            assertThat(verdicts.alarms(start + SOON, 300 - SOON)).hasSize(300 - SOON);
            assertThat(verdicts.onsets()).hasSize(1);
            assertThat(verdicts.last().anomalous()).isFalse();
        }
    }

    private Detector detector() {
        return new Detector(Feature.METRICS, Duration.ofSeconds(warmUpSeconds));
    }
}
