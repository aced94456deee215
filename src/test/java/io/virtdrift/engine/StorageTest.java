package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Limit;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Condition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorageTest {
    private final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        0.19 |    0 | critical slowed: disk latency 190 ms, usually 2 ms; it waits for disk vda on ceph volumes
        0.19 | 1000 | critical slowed: disk latency 190 ms, usually 2 ms; it waits for disk vda on ceph volumes
        0.016 |   0 | warning slowed: disk latency 16 ms, usually 2.1 ms; it waits for disk vda on ceph volumes
        0.19 |   20 | warning slowed: disk latency 190 ms, usually 2 ms; it waits for disk vda on ceph volumes, perhaps for its limit of 20 requests a second
        0.19 |   10 | notice at_limit: disk vda is at its limit of 10 requests a second
        """)
    void aSlowDiskPagesUnlessItIsMildOrALimitExplainsIt(double latencySeconds, int limit, String expected) {
        rig.run(60);
        rig.vm.limits =
                limit == 0 ? List.of() : List.of(new Limit("vda", List.of("vda"), Limit.Kind.TOTAL_REQUESTS, limit, 0));
        rig.vm.latencySeconds = latencySeconds;
        assertThat(rig.conditionsAfter(8)).containsExactly(expected);
    }

    @Test
    void failedRequestsAreNamedForFiveMinutesAndCannotBeAccepted() {
        rig.run(20);
        rig.vm.diskErrors = Map.of("vda", new VmEvents.DiskErrors(0, 1));
        rig.run(1);
        rig.accept();
        assertThat(rig.conditionsAfter(4))
                .containsExactly("critical failing_requests: requests have failed at disk vda on ceph volumes");
        assertThat(rig.run(1).conditions()).isEqualTo(Condition.NONE);
    }

    @Test
    void aCdRomsErrorsAreNone() {
        rig.run(20);
        rig.vm.diskErrors = Map.of("hdc", new VmEvents.DiskErrors(0, 1));
        assertThat(rig.run(1).conditions()).isEqualTo(Condition.NONE);
    }

    @Test
    void anErrorThatPausesTheVmEndsWithThePause() {
        rig.run(20);
        rig.vm.diskErrors = Map.of("vda", new VmEvents.DiskErrors(1, 0));
        rig.state(VmInfo.PAUSED, 5);
        assertThat(rig.conditionsAfter(1))
                .containsExactly(
                        "critical io_error: paused by an I/O error at disk vda on ceph volumes, for want of space");
        rig.state(VmInfo.RUNNING, 5);
        assertThat(rig.run(1).conditions()).isEqualTo(Condition.NONE);
    }
}
