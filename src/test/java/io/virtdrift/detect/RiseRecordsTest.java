package io.virtdrift.detect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RiseRecordsTest {
    @Test
    void theTypicalDayFollowsEachChangeToTheFinishedDays() {
        RiseRecords records = new RiseRecords(22, 1);
        records.learn(0, 0, 1, false);
        assertThat(records.typical(0, 0)).as("only today is known").isEqualTo(1);
        records.learn(0, 0, 2, false);
        assertThat(records.typical(0, 0)).isEqualTo(2);
        records.learn(1, 0, 9, false);
        assertThat(records.typical(0, 1)).isEqualTo(2);
        records.learn(0, 0, 3, false);
        assertThat(records.typical(0, 1)).isEqualTo(3);
        records.learnForGood(0, 4);
        assertThat(records.typical(0, 1)).isEqualTo(4);
        for (int day = 2; day <= 22; day++) {
            records.forget(day);
        }
        assertThat(records.typical(0, 1)).isEqualTo(9);
    }
}
