package io.virtdrift.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.cli.replay.Traces;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            outline.add(sample, new double[] {
                sample == 123_456 ? 9 : sample == 123_457 ? -9 : sample % 5 == 0 ? Double.NaN : 1
            });
        }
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
