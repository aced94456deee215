package io.virtdrift.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhenTest {
    /** It is 09:00 in Berlin, on the morning after summer time began. */
    @ParameterizedTest
    @CsvSource({
        "yesterday 03:10, 2026-03-28T02:10:00Z",
        "Today at 3:10, 2026-03-29T01:10:00Z",
        "08:59:30, 2026-03-29T06:59:30Z",
        "23:00, 2026-03-28T22:00:00Z",
        "2h ago, 2026-03-29T05:00:00Z",
        "2026-03-01 10:00, 2026-03-01T09:00:00Z"
    })
    void aTimeIsReadInTheZone(String text, Instant expected) {
        assertThat(When.parse("--at", text, Instant.parse("2026-03-29T07:00:00Z"), ZoneId.of("Europe/Berlin")))
                .isEqualTo(expected);
    }
}
