package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Unknown;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class GuestMemoryTest {
    private static final Moment NOW = new Moment(0, 1_000_000_000);
    private static final Domain POLLED = Domains.of("<memballoon><stats period='10'/></memballoon>", "");
    private static final Domain DEFLATING =
            Domains.of("<memballoon autodeflate='on'><stats period='10'/></memballoon>", "");

    private final GuestMemory memory = new GuestMemory();

    /** Sizes are in MiB, of a guest of 256. */
    private static MemoryReading report(long epochSeconds, long balloon, long available, long usable) {
        return Statistics.memory(new Parameters(Map.of(
                "balloon.last-update",
                epochSeconds,
                "balloon.current",
                balloon << 10,
                "balloon.available",
                available << 10,
                "balloon.usable",
                usable << 10)));
    }

    private MemoryReading read(Domain domain, int seconds, MemoryReading report) {
        memory.accept(report, NOW.plusSeconds(seconds), domain);
        return memory.latest(domain, Unknown.VALUE);
    }

    @Test
    void aGuestsFiguresAreWithdrawnWhenItStopsReporting() {
        assertThat(read(POLLED, 0, report(1_000_000 - 3600, 256, 200, 100))
                        .guest()
                        .usedRatio())
                .as("an hour old at first sight")
                .isNaN();
        assertThat(read(POLLED, 0, report(17, 256, 200, 100)).guest().usedRatio())
                .as("new, whatever the clocks say")
                .isEqualTo(0.5);
        assertThat(read(POLLED, 40, report(17, 256, 200, 100)).guest().usedRatio())
                .isNaN();
        assertThat(read(Domains.of("", ""), 50, report(18, 256, 200, 100))
                        .guest()
                        .usedRatio())
                .as("polling is off")
                .isNaN();
    }

    @Test
    void theHeartbeatIsTheReportsAgeAndNotOurReadings() {
        assertThat(read(POLLED, 0, report(999_997, 256, 200, 100)).reportAgeSeconds())
                .isEqualTo(3);
        assertThat(read(POLLED, 60, report(1_000_057, 256, 200, 100)).reportAgeSeconds())
                .isEqualTo(3);
        assertThat(read(POLLED, 120, report(1_000_067, 256, 200, 100)).reportAgeSeconds())
                .isEqualTo(53);
        assertThat(read(POLLED, 180, report(1_000_067, 256, 200, 100)).reportAgeSeconds())
                .isEqualTo(113);
    }

    @Test
    void pagesInTheBalloonAreNotInUse() {
        assertThat(read(DEFLATING, 0, report(1_000_000, 100, 216, 36)).guest().usedRatio())
                .isEqualTo(0.4);
        assertThat(read(POLLED, 10, report(1_000_010, 100, 60, 36)).guest().usedRatio())
                .as("a guest that leaves them out itself")
                .isEqualTo(0.4);
        assertThat(read(POLLED, 20, report(1_000_020, 100, 216, 36)).guest().usedRatio())
                .as("Windows")
                .isEqualTo(0.4);
    }

    @Test
    void aReportFromBeforeTheBalloonMovedGivesNoSpike() {
        read(DEFLATING, 0, report(1_000_000, 100, 216, 36));
        assertThat(read(DEFLATING, 15, report(1_000_010, 256, 216, 36)).guest().usedRatio())
                .isNaN();
        assertThat(read(DEFLATING, 30, report(1_000_030, 256, 216, 189)).guest().usedRatio())
                .isEqualTo(0.125);
    }
}
