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
        Map<Integer, Integer> vmsBySecond = new TreeMap<>();
        for (int vm = 0; vm < 600; vm++) {
            Moment seen = new Moment(0, 0).plusSeconds(7 * vm - 100.4);
            Moment turn = schedule.turnAfter(seen, vm);
            assertThat(turn.secondsSince(seen) % 1).as("on a tick").isZero();
            assertThat(turn.secondsSince(seen)).isBetween(0.5 * intervalSeconds - 0.5, 1.5 * intervalSeconds + 0.5);
            vmsBySecond.merge(Math.floorMod(Math.round(turn.monotonicNanos() / 1e9), intervalSeconds), 1, Integer::sum);
        }
        assertThat(vmsBySecond.values()).hasSize(batches).allMatch(count -> Math.abs(count - 600 / batches) <= 3);
    }
}
