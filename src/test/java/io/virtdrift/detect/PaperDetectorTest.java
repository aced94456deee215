package io.virtdrift.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class PaperDetectorTest {
    private final PaperDetector detector = new PaperDetector(List.of("a", "b"));

    /** At the first sample alpha is 1, so the winner lands on it. */
    @Test
    void theFirstSampleIsLearnedWhole() {
        detector.observe(0, 60, new double[] {3, 4});
        assertThat(detector.anomalous()).isTrue();

        detector.observe(60, 60, new double[] {3, 4});
        assertThat(detector.score()).isZero();
    }

    @Test
    void theScoreIsThePlainDistanceAndLearningEndsAtConvergence() {
        for (int sample = 0; sample < 2000; sample++) {
            detector.observe(60.0 * sample, 60, new double[] {3, 4});
        }
        for (int sample = 2000; sample < 2100; sample++) {
            detector.observe(60.0 * sample, 60, new double[] {6, 8});
            assertThat(detector.score()).isCloseTo(5, within(1e-5));
        }
        assertThat(detector.topMetric()).isEqualTo("b");
        assertThat(detector.assessment().explanation()).isEqualTo("b 8, usually 4; a 6, usually 3");
    }
}
