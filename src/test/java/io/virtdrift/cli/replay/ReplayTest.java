package io.virtdrift.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.PaperDetector;
import io.virtdrift.sample.Stopwatch;
import io.virtdrift.source.csv.Conventions;
import io.virtdrift.source.csv.SampleFile;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private static final String LATENCY = "disk_latency_seconds";

    @TempDir
    Path dir;

    private static List<String[]> rows(Cli run) {
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out().lines().skip(1).map(line -> line.split(",", 7)).toList();
    }

    @Test
    void flagsAndExplainsAnIncidentAndNothingElse() throws IOException {
        Cli run = Cli.run("replay", "--explain", Traces.withIncident(dir.resolve("vm.csv"), LATENCY));
        List<String[]> rows = rows(run);
        assertThat(run.out())
                .startsWith(
                        "timestamp,score,anomalous,top_metric,threshold,time,explanation,harm\n1709251200,,0,,,2024-03-01T00:00:00Z,,\n");
        assertThat(run.err()).isEmpty();
        assertThat(rows).hasSize(3 * 1440);
        assertThat(IntStream.range(0, rows.size()).filter(row -> rows.get(row)[2].equals("1")))
                .contains(3010, 3029)
                .allMatch(row -> row >= 3000 && row < 3090);
        assertThat(rows.get(3020)[3]).isEqualTo(LATENCY);
        assertThat(rows.get(3020)[6]).matches("\"disk latency \\d\\d ms, usually [12].*,slowed");
    }

    @Test
    void givesTheScoresOfTheChosenDetectorToSevenDigits() throws IOException {
        Path file = Traces.write(dir.resolve("vm.csv"), LATENCY, 1500, row -> row > 1450);
        List<String> metrics = List.of("cpu_usage_ratio", LATENCY);
        Map.of("virtdrift", new Detector(metrics, Duration.ofMinutes(15)), "paper", new PaperDetector(metrics))
                .forEach((method, scorer) -> {
                    List<String[]> rows = rows(Cli.run("replay", "--method", method, file));
                    try (SampleFile samples = SampleFile.open(file, Conventions.DEFAULT)) {
                        for (int row = 0; samples.next(); row++) {
                            scorer.observe(samples.epochSeconds(), row == 0 ? 0 : 60, samples.values());
                            if (scorer.ready()) {
                                assertThat(Double.parseDouble(rows.get(row)[1]))
                                        .isCloseTo(scorer.score(), within(1e-6 * scorer.score()));
                            }
                        }
                    }
                    assertThat(scorer.ready()).isTrue();
                });
    }

    @Test
    void laterRowsDoNotChangeEarlierScores() throws IOException {
        String start = Cli.run("replay", Traces.write(dir.resolve("start.csv"), "x", 100, row -> false))
                .out();
        assertThat(Cli.run("replay", Traces.withIncident(dir.resolve("all.csv"), "x"))
                        .out())
                .startsWith(start);
    }

    @Test
    void aColumnsNameStaysTextInTheOutput() throws IOException {
        Cli run = Cli.run("replay", Traces.withIncident(dir.resolve("vm.csv"), "=SUM(1,2)\033[2J\n\"x\""));
        assertThat(run.out())
                .contains(",1,\"'=SUM(1,2)\\u001b[2J\\u000a\"\"x\"\"\",")
                .doesNotContain("\033")
                .hasLineCount(1 + 3 * 1440);
    }

    @Test
    void anUnreadableCellKeepsTheRowsBeforeIt() throws IOException {
        Cli run = Cli.run("replay", Files.writeString(dir.resolve("vm.csv"), "timestamp,cpu\n0,1\n60,2\n120,oops\n"));
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).hasLineCount(3);
        assertThat(run.err()).hasLineCount(1).contains("line 4, column 2 (cpu)");
    }

    @Test
    void saysWhatItLeftOutOrFoundOdd() throws IOException {
        Cli run = Cli.run(
                "replay",
                Files.writeString(
                        dir.resolve("vm.csv"),
                        "timestamp,host,cpu_usage_ratio\n0,a,1\n60,a,2\n60,a,2\n30,a,3\n90,a,3\n"));
        assertThat(rows(run)).hasSize(5);
        assertThat(run.err())
                .contains(
                        "column 2 (host)",
                        "time went backwards at 1 of",
                        "during the warm-up",
                        "cpu_usage_ratio reaches 3");
    }

    @Test
    void recordedTimesBecomeMonotonic() {
        Stopwatch stopwatch = new Stopwatch();
        assertThat(DoubleStream.of(100, 115, 115, 40, 55, 9055).map(stopwatch::elapsedUntil))
                .containsExactly(0.0, 15.0, 0.0, 15.0, 15.0, 9000.0);
    }

    @Test
    void refusesFlagsThatCannotWork() throws IOException {
        Path file = Files.writeString(dir.resolve("vm.csv"), "timestamp,cpu\n");
        String past = "--prometheus.url=http://127.0.0.1:" + Http.freePort() + " --domain web ";
        Map.of(
                        "--method=paper",
                        "nothing to replay",
                        "--domain web",
                        "add --prometheus.url",
                        file + " --since 1d",
                        "give either them or",
                        file + " --report " + file,
                        "ends in .html",
                        file + " --report " + dir.resolve("none/vm.html"),
                        "not a folder",
                        file + " --time-zone Mars",
                        "write a zone",
                        file + " --ignore label",
                        "has no column \"label\"",
                        past + "--since 7",
                        "such as 90m",
                        past + "--since 1h --until 2h",
                        "is not before",
                        past + "--since 9999d",
                        "limit of 1000 days")
                .forEach((flags, message) -> {
                    Cli run = Cli.run((Object[]) ("replay " + flags).split(" "));
                    assertThat(run.exitCode()).as(flags).isEqualTo(2);
                    assertThat(run.err()).hasLineCount(1).contains(message);
                });
    }
}
