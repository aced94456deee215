package io.virtdrift.source.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are shaped like people's exports, and that invite a wrong reading. */
final class MisleadingFilesTest {
    private static final Path CASES = Path.of("src/test/resources/io/virtdrift/source/csv/cases");

    @TempDir
    private Path dir;

    private static Cli replay(Object file, String... flags) {
        return Cli.run(Stream.concat(
                        Stream.of("replay", "--explain", "--time-zone=Europe/Berlin", CASES.resolve(file.toString())),
                        Stream.of(flags))
                .toArray());
    }

    /** The first row of each episode. */
    private static List<String> alarms(Cli replay) {
        assertThat(replay.exitCode()).as(replay.err()).isZero();
        List<String> rows = replay.out().lines().toList();
        IntPredicate anomalous = row -> rows.get(row).split(",", -1)[2].equals("1");
        return IntStream.range(1, rows.size())
                .filter(row -> anomalous.test(row) && !anomalous.test(row - 1))
                .mapToObj(rows::get)
                .toList();
    }

    @Test
    void grafanasThousandsOfRequestsAreReadAndItsTitlesAreTakenForFeatures() {
        Cli replay = replay("grafana-iops.csv");

        assertThat(alarms(replay)).singleElement().asString().contains("2026-12-18T13:20", "disk requests 3,900/s");
        assertThat(replay.err())
                .hasLineCount(1)
                .contains(
                        "CPU usage as cpu_usage_ratio",
                        "IOPS as disk_requests_per_second",
                        "Network out as network_transmit_bytes_per_second");
    }

    @Test
    void aLeakIsTheOnlyAlarmAndIsToldInItsUnit() {
        Cli replay = replay("grafana-leak.csv");

        assertThat(alarms(replay))
                .singleElement()
                .asString()
                .containsPattern("memory use .*, usually 5[67]%")
                .endsWith(",memory");
        assertThat(replay.out()).contains("memory use 97%");
    }

    @Test
    void aWindowsCodePageReadsLikeItsUtf8Twin() throws IOException {
        Path twin = Files.writeString(
                dir.resolve("twin.csv"),
                Files.readString(CASES.resolve("excel-1252.csv"), Charset.forName("windows-1252")));

        assertThat(replay("excel-1252.csv")).isEqualTo(replay(twin));
        assertThat(alarms(replay(twin))).anyMatch(row -> row.contains("disk latency") && row.endsWith(",slowed"));
    }

    @ParameterizedTest
    @CsvSource({
        "german-date-and-time.csv, 39, 2026-12-13T23:10:00Z",
        "sadf-restart.csv, 11, 2026-03-02T00:10:00Z",
        "zabbix-history.csv, 60, 2026-03-02T00:01:00Z"
    })
    void everyRowIsReadAtItsTime(String file, int rows, String secondTime) {
        Cli replay = replay(file);

        assertThat(replay.exitCode()).as(replay.err()).isZero();
        assertThat(replay.out().lines()).hasSize(1 + rows).element(2).asString().contains(secondTime);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sadf-two-tables.csv|line 26 begins a second table",
                "sadf-per-cpu.csv|several series, told apart by column 4 (CPU)"
            })
    void whatIsNotOneSeriesIsRefused(String file, String cause) {
        assertThat(replay(file).exitCode()).isEqualTo(2);
        assertThat(replay(file).err()).contains(cause);
    }

    @Test
    void aCounterIsScoredByItsRateUnlessTheUserSaysOtherwise() {
        Cli replay = replay("collectd-counter.csv");

        assertThat(replay.err()).contains("took for a counter what only grows");
        assertThat(alarms(replay)).singleElement().asString().contains("2026-03-03T15:0");
        assertThat(replay("collectd-counter.csv", "--column=value=none").err()).doesNotContain("counter");
        assertThat(Cli.run("bursts", CASES.resolve("collectd-counter.csv")).err())
                .contains("only grows, as a counter does");
    }

    @Test
    void anHourThatRepeatsInHourlyRowsIsTwoHoursInEitherOrder() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(CASES.resolve("hourly-clock-change.csv")));
        Collections.reverse(lines.subList(1, lines.size()));

        assertThat(replay("hourly-clock-change.csv").out())
                .containsOnlyOnce("T00:00:00Z")
                .containsOnlyOnce("T01:00:00Z")
                .isEqualTo(
                        replay(Files.write(dir.resolve("reversed.csv"), lines)).out());
    }

    @Test
    void oneHighRowAlarmsBriefly() {
        assertThat(replay("one-high-row.csv").out().lines().filter(row -> row.split(",", -1)[2].equals("1")))
                .hasSizeBetween(1, 4);
    }

    @Test
    void aTitleGivesTheUnitAndColumnGivesTheFeature() throws IOException {
        Path file = Files.write(
                dir.resolve("vm.csv"),
                Stream.concat(
                                Stream.of("time,Wartezeit (ms),Network in [Mb/s],queue"),
                                IntStream.range(0, 600)
                                        .mapToObj(row ->
                                                1_700_000_000 + 60 * row + (row > 590 ? ",35,800,90 ms" : ",2,8,3 ms")))
                        .toList());

        assertThat(replay(file, "--column=wartezeit (ms)=disk_latency_seconds").out())
                .contains("disk latency 35 ms, usually 2 ms");
        assertThat(replay(file, "--ignore=Wartezeit (ms)", "--ignore=queue").out())
                .contains("traffic received 100 MB/s, usually 1 MB/s");
        assertThat(replay(file, "--ignore=Wartezeit (ms)", "--ignore=Network in [Mb/s]")
                        .out())
                .contains("queue 90 ms, usually 3 ms");
        assertThat(replay(file, "--column=queue=cpu_usage_ratio").err())
                .contains("has values such as 1 s, and cpu_usage_ratio has such as 100%");
        assertThat(replay(file, "--column=queue=latency").err()).contains("one of cpu_usage_ratio");
        assertThat(replay(file, "--column=cue=none").err()).contains("no column of numbers called \"cue\"");
    }
}
