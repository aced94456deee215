package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Moment;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ScheduleTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "5, 5", "15, 3", "17, 3", "60, 12"})
    void vmsTakeTheirTurnsInEvenBatchesWheneverTheyWereFirstSeen(int intervalSeconds, int batches) {
        Schedule schedule = new Schedule(intervalSeconds, 5);
        Map<Long, Integer> vmsByMilli = new TreeMap<>();
        for (int vm = 0; vm < 600; vm++) {
            Moment seen = new Moment(0, 0).plusSeconds(0.73 * vm - 100);
            Moment turn = schedule.turnAfter(seen, vm);
            assertThat(turn.secondsSince(seen) / intervalSeconds).isBetween(0.499, 1.501);
            vmsByMilli.merge(
                    Math.floorMod(Math.round(turn.monotonicNanos() / 1e6), 1000L * intervalSeconds), 1, Integer::sum);
        }
        assertThat(vmsByMilli.values()).hasSize(batches).allMatch(count -> Math.abs(count - 600 / batches) <= 3);
    }
}
