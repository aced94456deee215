package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Crash;
import io.virtdrift.testing.Reports;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrashesTest {
    /** Events are libvirt's type and detail. */
    @ParameterizedTest
    @CsvSource({
        "a killed QEMU, 2/0 4/0 5/5, QEMU",
        "a panic that destroys, 2/0 8/0 5/2, GUEST",
        "a panic that is preserved and then destroyed, 8/0 5/1,",
        "a shutdown, 6/0 5/0,",
        "a migration away, 3/1 5/3,",
        "a migration in that fails, 2/1 5/5, DISMISSED",
        "a death after a migration in, 2/1 4/1 5/5, QEMU",
        "a start after a death, 5/5 2/0,",
        "a deletion after a death, 5/5 1/0,"
    })
    void eventsTellACrash(String story, String events, Crash.Cause expected) {
        Crashes crashes = new Crashes();
        UUID vm = new UUID(1, 1);
        Stream.of(events.split(" ", -1))
                .forEach(event -> crashes.lifecycle(vm, event.charAt(0) - '0', event.charAt(2) - '0', Reports.NOW));
        assertThat(crashes.of(vm))
                .as(story)
                .isEqualTo(expected == null ? null : new Crash(Reports.NOW.epochMillis(), expected));
    }
}
