package io.virtdrift.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.Requires;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The shipped rules and routes, by Prometheus's and Alertmanager's own checkers. */
final class RulesIT {
    static List<Path> cases() {
        return Shipped.filesIn("src/test/prometheus", ".test.yml");
    }

    static List<String> alerts() {
        return Shipped.matches("- alert: (\\w+)", Shipped.text(Shipped.ALERTS));
    }

    @Test
    void theSampleConfigurationLoadsEveryRuleFile() {
        assertThat(Child.run(Requires.program("promtool"), "check", "config", Shipped.PROMETHEUS))
                .contains(Shipped.rules().size() + " rule files found");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theRulesPassTheirCases(Path file) {
        assertThat(Child.run(Requires.program("promtool"), "test", "rules", file))
                .contains("SUCCESS");
    }

    @ParameterizedTest
    @MethodSource("alerts")
    void eachAlertHasARunbookACaseThatFiresAndOneThatDoesNot(String alert) {
        assertThat(Shipped.text(Path.of("docs/runbooks.md"))).contains("\n## " + alert + "\n");
        assertThat(Shipped.text(Shipped.ALERTS)).contains("runbooks.md#" + alert.toLowerCase(Locale.ROOT) + "\n");
        assertThat(cases().stream().map(Shipped::text).collect(Collectors.joining()))
                .containsPattern("alertname: " + alert + "\n +exp_alerts:\n +- exp_labels")
                .contains("alertname: " + alert + "}");
    }

    /** The cases above write their own input, so they would not notice a metric that the daemon has renamed. */
    @Test
    void theRulesReadOnlyDocumentedMetrics() {
        String rules = Shipped.rules().stream().map(Shipped::text).collect(Collectors.joining());
        assertThat(Shipped.matches("(?<![\\w:])((?:virtdrift|libvirt)_\\w+)(?![\\w:])", rules))
                .isNotEmpty()
                .isSubsetOf(Shipped.matches("`(\\w+)[`{]", Shipped.text(Path.of("docs/metrics.md"))));
    }

    @ParameterizedTest
    @CsvSource({
        "VirtdriftVmPausedByIoError, critical, pages",
        "VirtdriftVmSlowed, warning, warnings",
        "VirtdriftPoolFilling, critical, pages",
        "VirtdriftVmCrashed, warning, warnings",
        "VirtdriftAgentDown, warning, warnings",
        "VirtdriftVmAnomaly, info, notices"
    })
    void onlyHarmPages(String alert, String severity, String receiver) {
        assertThat(Child.run(
                        Requires.program("amtool"),
                        "config",
                        "routes",
                        "test",
                        "--config.file=" + Shipped.ALERTMANAGER,
                        "alertname=" + alert,
                        "severity=" + severity))
                .endsWith(receiver + "\n");
    }
}
