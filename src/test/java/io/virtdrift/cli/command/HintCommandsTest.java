package io.virtdrift.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands {@code bursts}, {@code hint}, {@code simulate} and {@code train}, and how {@code pick} refuses. */
final class HintCommandsTest {
    @TempDir
    private Path dir;

    @Test
    void burstsPrintsOneRowForEachBinAndSkipsOverEmptyCells() throws IOException {
        Path trace = trace("requests", 200, bin -> bin == 110 ? "" : bin >= 100 && bin < 120 ? "90" : "20");
        List<String> rows = Cli.run("bursts", trace).out().lines().toList();
        assertThat(rows).hasSize(201).startsWith("timestamp,index,bursting,unit_free_index,count,calm_count");
        assertThat(rows.get(100)).isEqualTo("1700005940,0,0,0,20,20");
        assertThat(IntStream.range(0, 200)
                        .filter(bin -> rows.get(bin + 1).split(",", -1)[2].equals("1")))
                .containsExactlyElementsOf(IntStream.range(100, 120).boxed().toList());
    }

    @Test
    void burstsGivesPacketsTheDaemonsFloor() throws IOException {
        IntFunction<String> typing = bin -> bin > 50 ? "30" : "0";
        assertThat(Cli.run("bursts", trace("requests", 70, typing)).out()).contains(",1,");
        assertThat(Cli.run("bursts", "--packets", trace("requests", 70, typing)).out())
                .doesNotContain(",1,");
        assertThat(Cli.run("bursts", trace("Packets", 70, typing)).out()).doesNotContain(",1,");
    }

    @Test
    void aTraceNeedsOneColumnOfCounts() throws IOException {
        Path wide = trace("errors,requests", 5, bin -> bin == 3 ? "-1,7" : "0,7");
        assertRefused(Cli.run("bursts", wide), "choose one with --column, such as errors or requests");
        assertRefused(Cli.run("bursts", "--column=errors", wide), "line 5: -1 is not a count");
        assertThat(Cli.run("bursts", "--column=Requests", wide).out()).hasLineCount(6);
        assertRefused(Cli.run("simulate", "--column=requests", "--trace", wide), "has 5 bins and a run needs 360");
        assertRefused(Cli.run("bursts", trace("requests", 5, bin -> "")), "has no count in its column requests");
        assertRefused(Cli.run("simulate", "--trace", trace("requests", 400, bin -> "0")), "no arrivals");
    }

    @Test
    void hintAnswersFromThePapersInputsOrFromAll() {
        JsonObject paper = json(Cli.run("hint", "--index=3650", "--nodes=9000", "--available=7000"));
        assertThat(paper.get("network").getAsString()).isEqualTo("paper");
        assertThat(paper.get("k_burst").getAsInt()).isBetween(2000, 7000);
        assertThat(Cli.run("hint", "--nodes=1", "--load=1", "--slowed=1").out())
                .isEqualToIgnoringNewLines("{\"k_burst\":1,\"k_calm\":1,\"network\":\"informed\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hint --nodes=0|--nodes is 0; give a value from 1
            hint --nodes=4 --available=5|--available is 5; give a value from 1 to 4
            hint --nodes=4 --index=NaN|--index is NaN
            hint --nodes=4 --load=0.5|--load and --slowed together
            hint --nodes=4 --load=50 --slowed=0|--load is 50; give a value from 0 to 1
            simulate --nodes=10001|from 1 to 10000
            simulate --policy=bp-top-k|compare ways of choosing K with --fleet
            simulate --hosts=4 --nodes=4|--hosts is for placing VMs, and --nodes for balancing requests
            simulate --fleet=pom.xml|pom.xml is not a folder
            simulate --hosts=2001|from 1 to 2000
            hint --nodes=4 --starts=3|give both with --starts
            pick --memory=4096|write a size with its unit
            pick --page-size=1GiB|--page-size needs --memory
            rebalance --uri=qemu:///system|lacks the word HOST
            rebalance --config=conf/virtdrift.conf|set prometheus.url
            agent-check --config=conf/virtdrift.conf|set prometheus.url
            train --output=/nowhere/weights.json|a folder that exists
            pick --config=conf/virtdrift.conf|set prometheus.url
            """)
    void badFlagsGetOneLine(String command, String message) {
        assertRefused(Cli.run((Object[]) command.split(" ", -1)), message);
    }

    @Test
    void simulateComparesEveryPolicy() throws IOException {
        Path trace = trace("requests", 400, bin -> bin % 80 < 20 ? "100" : "40");
        JsonObject noisy = json(Cli.run("simulate", "--trace", trace, "--json", "--nodes=4", "--draws=1"));
        assertThat(noisy.get("runs").getAsInt()).isEqualTo(18);
        assertThat(noisy.getAsJsonObject("policies").keySet())
                .containsExactly("capacity", "two-choices", "hint-weight", "least-connections", "least-connections-8");
        JsonObject quiet = json(Cli.run(
                "simulate",
                "--trace",
                trace,
                "--json",
                "--nodes=4",
                "--draws=1",
                "--neighbours=false",
                "--policy=hint-weight"));
        assertThat(quiet.getAsJsonObject("policies").keySet()).containsExactly("capacity", "hint-weight");
        assertThat(capacityP99(quiet)).isLessThan(capacityP99(noisy) / 2);
        assertThat(Cli.run("simulate", "--nodes=2", "--draws=2", "--policy=capacity")
                        .out())
                .contains("48 runs on 2 VMs")
                .containsPattern("capacity +[0-9.]+ +[0-9.]+ +1.00 +1.00 ");
    }

    @Test
    void simulateReadsAFleetHoweverItWasSavedAndNamesEachPolicy() throws IOException {
        Files.writeString(dir.resolve("vms.csv"), "name,vcpus,memory_gib\na,4,7.5\nb,4,8\nc,2,4\n");
        Files.move(
                trace("a,b,c", 12_000, bin -> (bin % 900 < 300 ? "4," : "0,") + "3.5," + (bin % 7 == 0 ? "" : "2")),
                dir.resolve("demand.csv"));
        Object[] command = {
            "simulate", "--fleet", dir, "--hosts=1", "--cpus=8", "--memory-gib=64", "--draws=1", "--json"
        };
        JsonObject clean = json(Cli.run(command));

        assertThat(clean.getAsJsonObject("rebalancing").keySet()).containsExactly("none", "reactive", "rebalance");
        assertThat(clean.getAsJsonObject("rebalancing")
                        .getAsJsonObject("none")
                        .get("shortfall_ratio")
                        .getAsDouble())
                .isBetween(0.05, 0.1);
        assertThat(clean.getAsJsonObject("placement").keySet())
                .contains("best-one", "static-ara", "three-quarters", "best-fixed", "bp-paper", "bp-top-k");

        Files.writeString(
                dir.resolve("vms.csv"), "Our VMs\r\n\r\nMemory GiB;Name;vCPUs\r\n4;C;2\r\n7,5;a;4\r\n;;\r\n8;b;4\r\n");
        assertThat(json(Cli.run(command))).isEqualTo(clean);
        Files.writeString(dir.resolve("vms.csv"), "name,vcpus,memory_gib\na,4,7.5\nb,4,8\n");
        assertRefused(Cli.run(command), "has no usable size for c");
    }

    @Test
    void trainNeverReplacesAnotherKindOfFile() throws IOException {
        Path trace = trace("requests", 400, bin -> "10");
        assertRefused(Cli.run("train", "--trace", trace, "--output", trace), "is not a weights file");
        assertThat(Files.readAllLines(trace)).hasSize(401);
    }

    private Path trace(String columns, int bins, IntFunction<String> cells) throws IOException {
        return Files.write(
                dir.resolve("trace.csv"),
                Stream.concat(
                                Stream.of("timestamp," + columns),
                                IntStream.range(0, bins)
                                        .mapToObj(bin -> (1_700_000_000 + 60 * bin) + "," + cells.apply(bin)))
                        .toList());
    }

    private static double capacityP99(JsonObject result) {
        return result.getAsJsonObject("policies")
                .getAsJsonObject("capacity")
                .get("p99")
                .getAsDouble();
    }

    private static JsonObject json(Cli result) {
        assertThat(result.exitCode()).as(result.err()).isZero();
        return JsonParser.parseString(result.out()).getAsJsonObject();
    }

    private static void assertRefused(Cli result, String message) {
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).contains(message);
    }
}
