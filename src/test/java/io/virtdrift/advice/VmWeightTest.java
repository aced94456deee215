package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Unknown;
import org.junit.jupiter.api.Test;

final class VmWeightTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void isThePartOfTheWantedTimeThatTheVmGot() {
        VmWeight weight = new VmWeight();
        assertThat(weight.ratio()).isOne();
        weight.observe(3 * SECOND, SECOND, 30);
        assertThat(weight.ratio()).isEqualTo(0.75);
        weight.observe(4 * SECOND, 0, 30);
        assertThat(weight.ratio()).isOne();
    }

    @Test
    void isKeptWhileIdleOrUnknown() {
        VmWeight weight = new VmWeight();
        weight.observe(SECOND, SECOND, 15);
        weight.observe(0, 0, 15);
        weight.observe(SECOND / 1000, SECOND / 100, 15);
        weight.observe(10 * SECOND, Unknown.VALUE, 15);
        weight.observe(SECOND, 0, Double.NaN);
        assertThat(weight.ratio()).isEqualTo(0.5);
    }
}
