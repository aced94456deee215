package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.VmInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** At the default interval. */
class HangTest {
    private static final String HUNG = "warning hung: its heartbeat and its I/O have both stopped";

    private final Rig rig = new Rig();

    private void hang() {
        rig.vm.busy = false;
        rig.vm.reporting = false;
        rig.vm.usage = 1;
    }

    private void assertNeverHungFor(int minutes) {
        for (int step = 0; step < 4 * minutes; step++) {
            assertThat(rig.conditionsAfter(0.25)).doesNotContain(HUNG);
        }
    }

    @Test
    void itIsSeenWithinThreeMinutesAndLastsUntilASignOfLife() {
        rig.run(20);
        hang();
        assertThat(rig.conditionsAfter(3)).startsWith(HUNG);
        rig.stopFor(60);
        assertThat(rig.conditionsAfter(600)).startsWith(HUNG);
        rig.vm.busy = true;
        assertThat(rig.conditionsAfter(0.25)).doesNotContain(HUNG);
    }

    @Test
    void aGuestThatWritesEachTwoMinutesIsSeenWithinFive() {
        int[] step = {0};
        rig.run(60, () -> rig.vm.busy = step[0]++ % 8 == 0);
        hang();
        assertThat(rig.conditionsAfter(4)).startsWith(HUNG);
    }

    @Test
    void idlenessOrStalledStorageIsNoneEvenIfTheDriverGoesLater() {
        rig.run(20);
        rig.vm.busy = false;
        assertNeverHungFor(10);
        rig.vm.reporting = false;
        assertNeverHungFor(30);
    }

    @Test
    void anUnloadedDriverIsNoneEvenIfTheGuestIdlesLater() {
        rig.run(20);
        rig.vm.reporting = false;
        assertNeverHungFor(2);
        rig.vm.busy = false;
        assertNeverHungFor(30);
    }

    @Test
    void norIsPollingThatIsTurnedOff() {
        rig.run(20);
        hang();
        rig.vm.polled = false;
        assertNeverHungFor(30);
    }

    @Test
    void norIsARebootThatWaitsInItsFirmware() {
        rig.run(20);
        hang();
        rig.vm.reboots++;
        assertNeverHungFor(30);
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "3, 2", "7, 0"})
    void norIsAPauseAMigrationOrASuspend(int state, int reason) {
        rig.run(20);
        hang();
        rig.state(state, reason);
        assertNeverHungFor(10);
        rig.state(VmInfo.RUNNING, 5);
        assertNeverHungFor(10);
    }

    @Test
    void acceptingOneMutesNoLaterOne() {
        rig.run(20);
        hang();
        rig.run(5);
        rig.accept();
        assertNeverHungFor(30);
        rig.vm.busy = true;
        rig.vm.reporting = true;
        rig.run(5);
        hang();
        assertThat(rig.conditionsAfter(3)).startsWith(HUNG);
    }
}
