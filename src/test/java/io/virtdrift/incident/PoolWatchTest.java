package io.virtdrift.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.testing.Reports;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolWatchTest {
    private static final long SIZE = 1L << 40;

    private final PoolWatch watch = new PoolWatch();
    private Moment now = Reports.NOW;

    /** What is said at each reading, 15 s apart, as the used share goes evenly from one figure to the other. */
    private List<String> fill(double from, double to, double hours, boolean measured) {
        List<String> said = new ArrayList<>();
        for (int step = 1; step <= hours * 240; step++) {
            now = now.plusSeconds(15);
            long used = (long) (SIZE * (from + (to - from) * step / (hours * 240)));
            said.add(watch.observe(
                            List.of(new PoolReading(
                                    "images", 2, SIZE, used, SIZE - used, SIZE - used, false, measured, now)),
                            now)
                    .map(condition -> condition.severity().label() + " " + condition.text())
                    .orElse("nothing"));
        }
        return said;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 3, 30, 300})
    void aSteadyFillWarnsWithTheTimeLeftAndThenPages(double hours) {
        fill(0.3, 0.3, 100, true);
        List<String> said = fill(0.3, 0.999, hours, true);
        assertThat(said.stream().map(line -> line.split(" ", -1)[0]).distinct())
                .containsExactly("nothing", "warning", "critical");
        assertThat(said.stream()
                        .filter(line -> line.startsWith("warning"))
                        .findFirst()
                        .orElseThrow())
                .contains("% used, and full in ");
        assertThat(fill(0.5, 0.5, 1, true)).as("space was freed").containsOnly("nothing");
    }

    @Test
    void theTimeLeftIsTrue() {
        assertThat(fill(0.2, 0.7, 10, true)).last().isEqualTo("warning pool images is 70% used, and full in 6 h");
    }

    @Test
    void theCopyOfAnImageIsNothing() {
        assertThat(List.of(fill(0.5, 0.5, 10, true), fill(0.5, 0.55, 0.2, true), fill(0.55, 0.55, 48, true)))
                .flatMap(said -> said)
                .containsOnly("nothing");
    }

    @Test
    void aFullFileSystemPagesAndAVolumeGroupThatIsGivenOutDoesNot() {
        assertThat(fill(1, 1, 1, false)).containsOnly("nothing");
        assertThat(fill(1, 1, 1, true)).containsOnly("critical pool images is 100% used");
    }
}
