package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.VmInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

final class DomainCacheTest implements DomainDriver {
    private final FakeMonitor monitor = new FakeMonitor();
    private final DomainCache cache =
            new DomainCache(new Schedule(15, 5), () -> new Moment(0, 0), () -> Domains.BACKENDS);
    private long state = VmInfo.RUNNING;

    @Override
    public List<StatsRecord> states() {
        return List.of(
                new StatsRecord(new UUID(1, 2), 1, new Parameters(Map.of("state.state", state, "state.reason", 1L))));
    }

    @Override
    public Monitor domain(UUID uuid) {
        return monitor;
    }

    @Override
    public void releaseUnused() {}

    @Override
    public boolean alive() {
        return true;
    }

    private Domain list(boolean hadEvent) throws CallFailure {
        return cache.refresh(this, uuid -> hadEvent).get(0);
    }

    @Test
    void aVmWhoseMonitorIsStuckGetsItsStateAtOnceAndItsXmlWhenItAnswers() throws CallFailure {
        monitor.xml = Domains.xml("", "");
        list(true);
        monitor.busy = true;
        monitor.xml = Domains.xml(Domains.cephDisk("vda"), "");
        state = VmInfo.PAUSED;
        Domain stuck = list(true);
        assertThat(stuck.info().state()).isEqualTo(VmInfo.PAUSED);
        assertThat(stuck.definition().disks()).isEmpty();

        List<Double> waits = new ArrayList<>();
        for (int retry = 0; retry < 5; retry++) {
            waits.add(cache.retrySeconds());
            list(false);
        }
        assertThat(waits).containsExactly(1.0, 2.0, 4.0, 8.0, 8.0);

        monitor.busy = false;
        assertThat(list(false).definition().disks()).hasSize(1);
        assertThat(cache.retrySeconds()).isInfinite();
    }

    @Test
    void withoutAnEventOrANewStateTheXmlIsNotRead() throws CallFailure {
        monitor.xml = Domains.xml("", "");
        Domain first = list(true);
        monitor.xml = Domains.xml(Domains.cephDisk("vda"), "");
        assertThat(list(false)).isSameAs(first);
        assertThat(list(true).definition().disks()).hasSize(1);
    }
}
