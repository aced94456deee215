package io.virtdrift.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.sample.Feature;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every part of the detector earns its place, on each of the first few seeds. */
class MechanismsTest {
    private static final int SEEDS = 5;

    @ParameterizedTest
    @EnumSource
    void itsSituationHoldsWithIt(Mechanism mechanism) {
        for (int seed = 1; seed <= SEEDS; seed++) {
            mechanism.check(new Machines(seed, 15));
        }
    }

    @ParameterizedTest
    @EnumSource
    void andFailsWithout(Mechanism mechanism) throws ReflectiveOperationException {
        Tuning without = mechanism.without();
        assertThatThrownBy(() -> {
                    for (int seed = 1; seed <= SEEDS; seed++) {
                        mechanism.check(new Machines(seed, 15, without));
                    }
                })
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void sensitivityScalesTheMargins() {
        assertThat(List.of(0.5, 1.0, 2.0))
                .map(sensitivity -> {
                    Recording vm =
                            new Machines(1, 15, Tuning.DEFAULT.withSensitivity(sensitivity)).server(2 * Recording.DAY);
                    vm.from(Recording.DAY).change(Feature.CPU_STEAL_RATIO, (steal, done) -> 0.4 * done);
                    return -vm.play().onsets().stream()
                            .filter(onset -> onset > Recording.DAY)
                            .findFirst()
                            .orElseThrow();
                })
                .isSorted()
                .doesNotHaveDuplicates();
    }
}
