package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.VmInfo;
import io.virtdrift.testing.ScriptedVm;
import java.util.UUID;
import org.junit.jupiter.api.Test;

final class VmStartsTest {
    @Test
    void aVmCountsEachTimeThatItStartsOrArrivesButNotWhenTheDaemonDoes() {
        Rig rig = new Rig();
        rig.run(1);
        assertThat(rig.report.hints().vmStarts()).isZero();

        rig.state(VmInfo.PAUSED, 1);
        rig.run(1);
        rig.state(VmInfo.SHUT_OFF, 1);
        rig.run(1);
        assertThat(rig.report.hints().vmStarts()).isZero();

        rig.state(VmInfo.RUNNING, 1);
        ScriptedVm newcomer = new ScriptedVm();
        newcomer.uuid = new UUID(8, 8);
        newcomer.name = "newcomer";
        rig.neighbours.add(newcomer);
        rig.run(1);
        assertThat(rig.report.hints().vmStarts()).isEqualTo(2);
    }
}
