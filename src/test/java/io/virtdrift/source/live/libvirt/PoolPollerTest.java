package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PoolReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class PoolPollerTest implements StorageDriver {
    private Moment now = new Moment(0, 0);
    private final List<Runnable> measurements = new ArrayList<>();
    private final PoolPoller poller = new PoolPoller(
            new Schedule(15, 5),
            () -> now,
            () -> new FolderSpace(folder -> Optional.of(new FolderSpace.Space(now, 100, 1, 1)), measurements::add));
    private String type = "dir";
    private long allocated;
    private boolean hasStorageDaemon = true;
    private boolean fileSystemAnswers = true;
    private int attempts;

    @Override
    public Set<String> poolNames() throws CallFailure {
        attempts++;
        if (!hasStorageDaemon) {
            throw new CallFailure(1, "no such socket");
        }
        return Set.of("images");
    }

    @Override
    public Pool pool(String name) {
        return new Pool(
                "<pool type='" + type + "'><target><path>/images</path></target></pool>",
                2,
                100,
                allocated,
                100 - allocated);
    }

    private List<PoolReading> run(int seconds) {
        for (int tick = 0; tick < seconds; tick++) {
            now = now.plusSeconds(1);
            try {
                if (poller.poll(now)) {
                    poller.read(this);
                }
            } catch (CallFailure failure) {
                poller.failed();
            }
            poller.readings(now);
            while (fileSystemAnswers && !measurements.isEmpty()) {
                measurements.remove(0).run();
            }
        }
        return poller.readings(now);
    }

    @Test
    void aFolderIsMeasuredAndAHungOneTimesOutOnOneThread() {
        assertThat(run(2))
                .extracting(PoolReading::allocationBytes, PoolReading::measured)
                .containsExactly(tuple(99L, true));
        fileSystemAnswers = false;
        List<PoolReading> hung = run(600);
        assertThat(hung).allMatch(PoolReading::timedOut);
        assertThat(poller.status(now, true, hung).success()).isFalse();
        assertThat(measurements).hasSize(1);
    }

    @Test
    void libvirtsFiguresAreAsOldAsTheirLastChange() {
        type = "logical";
        assertThat(now.plusSeconds(1)).isEqualTo(run(3600).get(0).at());
        allocated = 5;
        PoolReading refreshed = run(15).get(0);
        assertThat(now.secondsSince(refreshed.at())).isLessThan(15);
        assertThat(refreshed.measured()).isFalse();
    }

    @Test
    void aHostWithoutAStorageDaemonIsAskedOnceAnHour() {
        hasStorageDaemon = false;
        run(86_400);
        assertThat(attempts).isBetween(24, 32);
        hasStorageDaemon = true;
        assertThat(run(3600)).hasSize(1);
    }
}
