package io.virtdrift.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Browser;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.interactions.PointerInput;

/** The built command in pipes, at a terminal and in a browser. */
class ReplayIT {
    @TempDir
    Path dir;

    private static String shell(String script, Object... arguments) {
        return Child.run(Stream.concat(Stream.of("bash", "-c", script, "-"), Stream.of(arguments))
                .toArray());
    }

    @Test
    void streamsAGzippedPipeOfEitherOrderThroughASmallHeap() throws IOException {
        Path file = Traces.write(dir.resolve("long.csv"), "x", 250_000, row -> false);
        String sums = shell("""
                set -eo pipefail
                export VIRTDRIFT_JAVA_OPTS='-Xms12m -Xmx12m'
                gzip -1 <"$1" | bin/virtdrift replay - | tee "$1.out" | cksum
                (head -1 "$1"; tail -n +2 "$1" | tac) | bin/virtdrift replay - | cksum
                wc -l <"$1.out"
                """, file);
        List<String> lines = sums.lines().toList();
        assertThat(lines).containsExactly(lines.get(0), lines.get(0), "250001");
    }

    @Test
    void aClosedPipeIsNoFailureButAFullDiskIs() throws IOException {
        Path file = Traces.withIncident(dir.resolve("vm.csv"), "x");
        assertThat(shell("bin/virtdrift replay \"$1\" | head -1; echo ${PIPESTATUS[0]}", file))
                .isEqualTo("timestamp,score,anomalous,top_metric,threshold,time,harm\n0\n");
        assertThat(shell("bin/virtdrift replay \"$1\" >/dev/full; echo $?", file))
                .hasLineCount(2)
                .contains("disk is not full")
                .endsWith("\n1\n");
    }

    @Test
    void showsProgressAtATerminalAndErasesIt() throws IOException {
        Path file = Traces.withIncident(dir.resolve("vm.csv"), "x");
        String screen = shell(
                "TERM=xterm \"$2\" -qec \"bin/virtdrift replay $1 >$1.out\" /dev/null",
                file,
                Requires.program("script"));
        assertThat(screen).containsPattern("replay +\\d+% \\[").endsWith("\r\033[K");
        assertThat(dir.resolve("vm.csv.out"))
                .content()
                .hasLineCount(1 + 3 * 1440)
                .doesNotContain("\033");
    }

    @Test
    void theReportDrawsItselfAndKeepsNamesAsText() throws IOException {
        String name = "</script><img src=x onerror=alert(1)>{{data}}$1";
        Path page = dir.resolve("report.html");
        Cli run = Cli.run("replay", Traces.withIncident(dir.resolve("<b>.csv"), name), "--report", page);
        assertThat(run.exitCode()).isZero();
        List<Boolean> flags = run.out()
                .lines()
                .skip(1)
                .map(row -> row.split(",", -1)[2].equals("1"))
                .toList();
        int[] alarmsPerDay = new int[3];
        for (int row = 1; row < flags.size(); row++) {
            alarmsPerDay[row / 1440] += flags.get(row) && !flags.get(row - 1) ? 1 : 0;
        }
        assertThat(alarmsPerDay[2]).isPositive();
        try (Browser browser = Browser.start()) {
            browser.open(page.toUri().toString());
            browser.awaitText("#episodes td", name);
            assertThat(browser.texts("h1")).singleElement().asString().endsWith("<b>.csv");
            assertThat(browser.texts("img, b")).isEmpty();
            assertThat(browser.texts("canvas")).hasSize(3);
            assertThat(browser.texts("#days span").stream()
                            .mapToInt(Integer::parseInt)
                            .toArray())
                    .containsExactly(alarmsPerDay);
            assertThat(browser.find("#whole").isDisplayed()).isFalse();
            browser.find("#episodes button").click();
            assertThat(browser.find("#whole").isDisplayed()).isTrue();
            assertThat(browser.script("return performance.getEntriesByType('resource').length"))
                    .isEqualTo(0L);
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void theReportFitsPaperAndAPhoneAndDrawsAMetricOfEverySecondRow() throws IOException {
        List<String> rows = Files.readAllLines(Traces.withIncident(dir.resolve("vm.csv"), "disk_latency_seconds"));
        Path page = dir.resolve("report.html");
        Cli.run(
                "replay",
                Files.write(
                        dir.resolve("vm.csv"),
                        IntStream.range(0, rows.size())
                                .mapToObj(row -> rows.get(row) + (row == 0 ? ",sparse" : row % 2 == 0 ? ",5" : ","))
                                .toList()),
                "--report",
                page);

        try (Browser browser = Browser.start()) {
            browser.open(page.toUri().toString());
            assertThat((Long) browser.script("""
            const canvas = [...document.querySelectorAll("canvas")].at(-1);
            return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter((value, at, all) => at % 4 === 2 && value > all[at - 2] + 100).length;
            """)).as("blue pixels").isGreaterThan(300);
            assertThat(
                            (Long)
                                    browser.script(
                                            "dispatchEvent(new Event('beforeprint')); return Math.max(...[...document.querySelectorAll('canvas')].map(one => one.clientWidth))"))
                    .as("A4 has 718 pixels within its margins")
                    .isBetween(500L, 640L);

            browser.usePhone(390, 800);
            browser.open(page.toUri().toString());
            assertThat(browser.find("#episodes td:nth-child(4)").getSize().getWidth())
                    .isGreaterThan(300);
            browser.dragAcrossChart(PointerInput.Kind.TOUCH);
            await().until(() -> browser.shows("#whole"));
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
