package io.virtdrift.detect;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SituationsTest {
    @ParameterizedTest
    @EnumSource
    void holdsAtTheDefaultInterval(Situation situation) {
        situation.check(1, 15);
    }

    @ParameterizedTest
    @EnumSource
    void holdsAtOneSampleAMinute(Situation situation) {
        situation.check(2, 60);
    }
}
