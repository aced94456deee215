package io.virtdrift.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class VmWeightTest {
    private final VmWeight weight = new VmWeight();

    private double after(int seconds, double runRatio, double delayRatio) {
        for (int gone = 0; gone < seconds; gone += 15) {
            weight.observe(runRatio, delayRatio, 15);
        }
        return weight.ratio();
    }

    @Test
    void settlesAtThePartOfTheWantedTimeThatTheVmGot() {
        assertThat(weight.ratio()).isOne();
        assertThat(after(15, 0.5, 0.5)).isLessThan(0.75);
        assertThat(after(120, 0.3, 0.1)).isCloseTo(0.75, within(0.01));
        assertThat(after(60, 0.4, 0)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0.001, 0.008", "0.5, NaN", "NaN, NaN"})
    void isWholeAgainWithinNinetySecondsOfIdlenessOrIgnorance(double runRatio, double delayRatio) {
        assertThat(after(300, 0.01, 0.99)).isLessThan(0.02);
        assertThat(after(90, runRatio, delayRatio)).isOne();
    }

    @Property(seed = "1", tries = 300)
    void doesNotSwingWhenTheBalancerFollowsIt(
            @ForAll @DoubleRange(min = 0.01, max = 1) double fullDemand,
            @ForAll @DoubleRange(min = 0.2, max = 1) double speed) {
        VmWeight followed = new VmWeight();
        DoubleSummaryStatistics settled = new DoubleSummaryStatistics();
        for (int sample = 0; sample < 60; sample++) {
            double wanted = Math.min(1, fullDemand * followed.ratio() / speed);
            followed.observe(wanted * speed, wanted * (1 - speed), 15);
            if (sample >= 20) {
                settled.accept(followed.ratio());
            }
        }
        assertThat(settled.getMax() - settled.getMin()).isLessThan(0.04);
    }
}
