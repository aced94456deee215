package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Marks;
import io.virtdrift.rule.Sensitivity;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrashTest {
    private static final String DIED = "critical crashed: its QEMU process died";
    private static final int UNKNOWN = 0;
    private static final int CRASHED = 3;

    private final Rig rig = new Rig();

    private void die(Crash.@Nullable Cause announced) {
        rig.vm.crash = announced == null ? null : new Crash(rig.vm.now.epochMillis(), announced);
        rig.state(VmInfo.SHUT_OFF, CRASHED);
    }

    @Test
    void itLastsThroughRestartsOfTheDaemonAndLibvirtdForADay() {
        rig.run(20);
        die(Crash.Cause.QEMU);
        assertThat(rig.conditionsAfter(0.25)).containsExactly(DIED);
        rig.stopFor(3600);
        rig.vm.crash = null;
        rig.state(VmInfo.SHUT_OFF, UNKNOWN);
        assertThat(rig.conditionsAfter(22 * 60)).containsExactly(DIED);
        assertThat(rig.conditionsAfter(61)).containsExactly("inactive inactive: shut off");
    }

    @Test
    void aPanicWarnsUnlessARuleSaysToPage() {
        rig.run(1);
        die(Crash.Cause.GUEST);
        assertThat(rig.conditionsAfter(1)).containsExactly("warning crashed: the guest panicked");
        rig.rule(true, Sensitivity.NORMAL, true);
        assertThat(rig.conditionsAfter(1)).containsExactly("critical crashed: the guest panicked");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 4, 5, 6})
    void otherEndsAreSilent(int reason) {
        rig.run(20);
        rig.state(VmInfo.SHUT_OFF, reason);
        assertThat(rig.conditionsAfter(1)).singleElement().asString().startsWith("inactive");
    }

    @Test
    void acceptingOneLastsAndMutesNoLaterOne() {
        rig.run(20);
        die(Crash.Cause.QEMU);
        rig.run(1);
        rig.accept();
        rig.stopFor(60);
        assertThat(rig.conditionsAfter(1)).containsExactly("inactive inactive: shut off (crashed)");
        die(Crash.Cause.QEMU);
        assertThat(rig.conditionsAfter(1)).as("it ran too briefly to be listed").containsExactly(DIED);
    }

    @Test
    void aStartOrADeletionEndsIt() {
        die(Crash.Cause.QEMU);
        rig.run(1);
        rig.state(VmInfo.RUNNING, 1);
        assertThat(rig.run(1).marks()).isEqualTo(Marks.NONE);
        die(Crash.Cause.QEMU);
        rig.run(1);
        rig.step(Readings.ofVms(rig.vm.now.plusSeconds(1), List.of()));
        assertThat(rig.marks).containsEntry(rig.vm.uuid, Marks.NONE);
    }

    @ParameterizedTest
    @CsvSource({"60, critical crashed", "90000, inactive"})
    void oneWhileTheDaemonWasDownIsDatedByTheModel(int downSeconds, String expected) {
        rig.run(20);
        rig.stopFor(downSeconds);
        die(null);
        assertThat(rig.conditionsAfter(1)).singleElement().asString().startsWith(expected);
    }

    @Test
    void oneFromBeforeTheFirstInstallPagesNobody() {
        die(null);
        assertThat(rig.conditionsAfter(1))
                .containsExactly("warning crashed: at an unknown time, before it was watched");
    }
}
