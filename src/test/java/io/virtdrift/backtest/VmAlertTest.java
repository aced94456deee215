package io.virtdrift.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.report.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VmAlertTest {
    private final List<String> sent = new ArrayList<>();
    private final AlertClock clock = new AlertClock();
    private int minute;

    private void live(int minutes, Condition.Kind... kinds) {
        for (int step = 0; step < minutes; step++) {
            clock.observe(
                    Stream.of(kinds).map(kind -> new Condition(kind, "", 0)).toList(),
                    60.0 * ++minute,
                    alert -> sent.add(minute + " " + alert.rule().alertName()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void itsDurationsAreTheShippedRules(VmAlert alert) throws IOException {
        String rule = Files.readString(Path.of("conf/prometheus/alerts.rules.yml"))
                .split("- alert: " + alert.alertName() + "\n", -1)[1]
                .split("labels:", -1)[0];
        assertThat(Stream.of(" for: ", "keep_firing_for: ")
                        .map(key -> rule.contains(key)
                                ? (int) Duration.parse("PT"
                                                + rule.split(key, -1)[1]
                                                        .lines()
                                                        .findFirst()
                                                        .orElseThrow())
                                        .toSeconds()
                                : 0))
                .containsExactly(alert.forSeconds(), alert.keepSeconds());
    }

    @Test
    void anAlertWaitsItsTimeAndARelapseWhileItFiresIsTheSameOne() {
        live(10, Condition.Kind.SILENT);
        live(5);
        live(11, Condition.Kind.SILENT);
        live(5);
        live(11, Condition.Kind.SILENT);
        live(10);
        live(11, Condition.Kind.SILENT);
        assertThat(sent).containsExactly("26 VirtdriftVmSilent", "63 VirtdriftVmSilent");
    }

    @Test
    void aPageHoldsBackAWarningWhileItLasts() {
        live(20, Condition.Kind.STARVED, Condition.Kind.SLOWED);
        live(20, Condition.Kind.SLOWED);
        assertThat(sent).containsExactly("9 VirtdriftVmStarved", "27 VirtdriftVmSlowed");
    }
}
