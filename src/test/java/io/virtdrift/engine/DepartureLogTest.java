package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Readings;
import java.util.List;
import org.junit.jupiter.api.Test;

final class DepartureLogTest {
    @Test
    void aVmHasLeftOnlyWhileACurrentListLacksIt() {
        Rig rig = new Rig();
        rig.run(1);
        assertThat(rig.step(new Readings(
                                rig.vm.now.plusSeconds(1), false, List.of(), List.of(), null, null, null, List.of()))
                        .departed())
                .isEmpty();

        assertThat(rig.step(Readings.ofVms(rig.vm.now.plusSeconds(2), List.of()))
                        .departed())
                .map(one -> one.vm().name())
                .containsExactly("web");

        rig.run(1);
        assertThat(rig.report.departed()).isEmpty();
    }
}
