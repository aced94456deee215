package io.virtdrift.detect;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.sample.Feature;
import io.virtdrift.state.StoredModels;
import java.io.InputStream;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The fixture is what the first release learned from the first ten days of {@link #nightly()}. */
class VersionOneModelTest {
    private static final int AGE = 10 * Recording.DAY;
    private static final UUID VM = new UUID(1, 2);

    private final Recording vm = nightly();
    private Detector detector;

    @BeforeEach
    void migrate() throws Exception {
        try (InputStream fixture = getClass().getResourceAsStream("nightly-version-1.model")) {
            detector = Detector.restore(
                    StoredModels.decode(VM, fixture.readAllBytes()), Feature.METRICS, Duration.ofMinutes(15));
        }
    }

    /** A server whose backup at 02:00 also slows its disk, and which is nearly silent from 22:00 to midnight. */
    static Recording nightly() {
        Recording vm = new Machines(1, 15).server(15 * Recording.DAY);
        for (int day = 0; day < 15; day++) {
            vm.from(day * Recording.DAY + 2 * Recording.HOUR, 25 * Recording.MINUTE)
                    .times(60, Recording.DISK)
                    .times(10, Recording.TRAFFIC)
                    .times(3, Feature.CPU_USAGE_RATIO)
                    .times(8, Feature.DISK_LATENCY_SECONDS);
            vm.from(day * Recording.DAY + 22 * Recording.HOUR, 2 * Recording.HOUR)
                    .times(0.01, Recording.TRAFFIC);
        }
        return vm;
    }

    @Test
    void itNeedsNoWarmUpAndKeepsItsCountAndMap() {
        assertThat(detector.ready()).isTrue();
        assertThat(detector.assessment().samples()).isEqualTo(AGE / 15 - 19);
        assertThat(IntStream.range(0, 100)
                        .filter(neuron -> detector.map().visits(neuron) > 0)
                        .count())
                .isGreaterThan(2);
    }

    @Test
    void itsNightlyJobAndRestStayKnown() {
        assertThat(vm.from(AGE).playTo(detector).onsets()).isEmpty();
    }

    @Test
    void itCatchesHarmInItsFirstMinutes() {
        vm.from(AGE + Recording.MINUTE, Recording.HOUR).set(Feature.CPU_STEAL_RATIO, 0.3);
        assertThat(vm.from(AGE, 3 * Recording.MINUTE).playTo(detector).last().harm())
                .isEqualTo(Harm.SLOWED);
    }
}
