package io.virtdrift.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.time.Instant;
import org.junit.jupiter.api.Test;

final class LogLineTest {
    private static String line(boolean forJournal) {
        LoggingEvent event = new LoggingEvent();
        event.setLevel(Level.WARN);
        event.setInstant(Instant.EPOCH);
        event.setMessage("VM a\n<3>forged\u001b[2J");
        return new LogLine(forJournal).doLayout(event);
    }

    @Test
    void theJournalGetsAPriorityAndNoTime() {
        assertThat(line(true)).isEqualTo("<4>VM a\\u000a<3>forged\\u001b[2J\n");
    }

    @Test
    void aTerminalGetsTheTimeAndTheLevel() {
        assertThat(line(false)).matches("19\\d\\d-\\d\\d-\\d\\d \\d\\d:\\d\\d:00 WARN  VM a.*\n");
    }
}
