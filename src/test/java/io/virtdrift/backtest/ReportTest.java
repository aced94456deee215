package io.virtdrift.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.cli.replay.Traces;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path dir;

    private JsonObject dataOf(Path file, String... flags) throws IOException {
        Path page = dir.resolve("report.html");
        Cli run = Cli.run(Stream.concat(Stream.of("replay", file, "--report", page), Stream.of(flags))
                .toArray());
        assertThat(run.exitCode()).as(run.err()).isZero();
        Matcher data = Pattern.compile("id=\"data\">([^<]*)</script>").matcher(Files.readString(page));
        assertThat(data.find()).isTrue();
        return JsonParser.parseString(data.group(1)).getAsJsonObject();
    }

    @Test
    void countsEpisodesByCauseAndByTheDaysOfTheZone() throws IOException {
        Path file = Traces.withIncident(dir.resolve("vm.csv"), "disk_latency_seconds");
        JsonObject data = dataOf(file);
        assertThat(data.get("days").toString()).isEqualTo("{\"2024-03-01\":0,\"2024-03-02\":0,\"2024-03-03\":1}");
        assertThat(data.get("causes").toString()).contains("\"title\":\"disk latency\"", "\"episodes\":1");
        assertThat(data.get("episodes").toString()).contains("\"outcome\":\"recovered\"", "usually");
        assertThat(dataOf(file, "--time-zone=-05:00").get("days").toString()).contains("\"2024-03-02\":1");
    }

    @Test
    void anEpisodeAtTheEndIsStillGoing() throws IOException {
        assertThat(dataOf(Traces.write(dir.resolve("vm.csv"), "x", 3000, row -> row > 2970))
                        .get("episodes")
                        .toString())
                .contains("\"outcome\":\"ongoing\"");
    }

    @Test
    void aWideFileThatSpansDecadesMakesASmallPage() throws IOException {
        Random random = new Random(3);
        Stream<String> rows = IntStream.range(0, 6000)
                .mapToObj(row -> (Traces.START + 200_000L * row) + ","
                        + random.ints(30, 1_000_000, 2_000_000)
                                .mapToObj(Integer::toString)
                                .collect(Collectors.joining(",")));
        JsonObject data = dataOf(Files.write(
                dir.resolve("wide.csv"),
                Stream.concat(Stream.of("time" + ",x".repeat(30)), rows).toList()));
        assertThat(data.getAsJsonObject("days").size()).isEqualTo(Tally.MOST_DAYS);
        assertThat(data.getAsJsonArray("charts").size()).isEqualTo(24);
        assertThat(Files.size(dir.resolve("report.html"))).isLessThan(2 << 20);
    }

    @Test
    void theTextNeedsNoScriptAndSaysWhatWasNotScored() throws IOException {
        dataOf(Files.writeString(dir.resolve("short.csv"), "time,host,x\n0,a,1\n60,a,2\n"));
        assertThat(dir.resolve("report.html"))
                .content()
                .contains(
                        "<li>left out what holds text and no numbers: column 2 (host)",
                        "<li>the samples end during the warm-up",
                        "Nothing was scored")
                .doesNotContain("Nothing was anomalous");

        List<String> rows =
                new ArrayList<>(Files.readAllLines(Traces.withIncident(dir.resolve("vm.csv"), "disk_latency_seconds")));
        rows.subList(1441, 2881).clear();
        assertThat(dataOf(Files.write(dir.resolve("vm.csv"), rows)).get("days").toString())
                .contains("\"2024-03-02\":-1");
        assertThat(dir.resolve("report.html"))
                .content()
                .contains("nothing was scored, on 1 of the days")
                .containsPattern("<td>disk latency [56]\\d ms, usually 2 ms");
    }

    @Test
    void everyCauseThatAnEpisodeNamesHasAPlot() throws IOException {
        Stream<String> rows = IntStream.range(0, 5000)
                .mapToObj(row -> (Traces.START + 60L * row)
                        + IntStream.range(0, 100)
                                .mapToObj(
                                        column -> column >= 97 && row > 4900 ? ",90" : "," + (10 + (row + column) % 3))
                                .collect(Collectors.joining()));
        JsonObject data = dataOf(Files.write(
                dir.resolve("wide.csv"),
                Stream.concat(
                                Stream.of("time"
                                        + IntStream.range(0, 100)
                                                .mapToObj(column -> ",m" + column)
                                                .collect(Collectors.joining())),
                                rows)
                        .toList()));

        assertThat(data.getAsJsonArray("charts").asList())
                .map(chart -> chart.getAsJsonObject().get("title").getAsString())
                .contains("m97", "m98", "m99");
    }

    @Test
    void aShortIncidentKeepsItsEdgesInAYear() {
        Outline outline = new Outline(1);
        for (int minute = 0; minute < 525_600; minute++) {
            int into = minute % 50_000 - 40_000;
            outline.add(minute, new double[] {into >= 0 && into < 20 ? 9 : 1}, into >= 3 && into < 24);
        }
        outline.finish();

        double[] times = outline.times();
        double[] values = outline.values(0);
        assertThat(IntStream.range(1, times.length)
                        .filter(point -> values[point] != values[point - 1])
                        .mapToDouble(point -> times[point] - times[point - 1])
                        .toArray())
                .hasSize(20)
                .containsOnly(1);
    }

    @Test
    void anOutlineOfCountlessEpisodesStaysSmall() {
        Outline outline = new Outline(1);
        IntStream.range(0, 2_000_000)
                .forEach(sample -> outline.add(sample, new double[] {sample % 7}, sample % 100 == 0));
        outline.finish();

        assertThat(outline.times())
                .hasSizeBetween(Outline.MOST_RUNS / 4, 2 * Outline.MOST_RUNS)
                .isSorted();
    }

    @Test
    void aFailedReplayLeavesTheOldReport() throws IOException {
        Path page = Files.writeString(dir.resolve("report.html"), "old");
        assertThat(Cli.run(
                                "replay",
                                Files.writeString(dir.resolve("bad.csv"), "time,x\n0,1\n1,oops\n"),
                                "--report",
                                page)
                        .exitCode())
                .isEqualTo(2);
        assertThat(page).hasContent("old");
    }

    @Test
    void anOutlineStaysSmallAndKeepsEverySpike() {
        Outline outline = new Outline(1);
        for (int sample = 0; sample < 1_000_000; sample++) {
            outline.add(
                    sample,
                    new double[] {sample == 123_456 ? 9 : sample == 123_457 ? -9 : sample % 5 == 0 ? Double.NaN : 1},
                    false);
        }
        outline.finish();
        double[] times = outline.times();
        assertThat(times)
                .hasSizeLessThanOrEqualTo(2 * Outline.MOST_RUNS)
                .isSorted()
                .startsWith(0)
                .endsWith(999_999);
        assertThat(outline.values(0))
                .hasSameSizeAs(times)
                .containsSequence(1, 9, -9, 1)
                .containsOnly(1, 9, -9);
    }
}
