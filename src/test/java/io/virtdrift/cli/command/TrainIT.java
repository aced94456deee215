package io.virtdrift.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Training and its exam take seconds even when they are cut short, which is too long for a unit test. */
final class TrainIT {
    @Test
    void weightsFromAnOperatorsTraceAreWrittenOnlyIfTheyBeatTheBaselines(@TempDir Path dir) throws IOException {
        Path trace = Files.write(
                dir.resolve("requests.csv"),
                Stream.concat(
                                Stream.of("timestamp,requests"),
                                IntStream.range(0, 1500)
                                        .mapToObj(
                                                bin -> (1_700_000_000 + 60 * bin) + "," + (bin % 170 < 30 ? 900 : 150)))
                        .toList());
        Path weights = dir.resolve("weights.json");

        Cli hasty = Cli.run("train", "--trace", trace, "--output", weights, "--runs=20");
        assertThat(hasty.exitCode()).as(hasty.out()).isOne();
        assertThat(hasty.err()).contains("nothing was written, because bp-top-k does not beat");
        assertThat(weights).doesNotExist();

        Cli patient = Cli.run("train", "--trace", trace, "--output", weights, "--runs=1000");
        assertThat(patient.exitCode()).as(patient.out()).isZero();
        assertThat(patient.err()).contains("train: 50%");
        assertThat(Cli.run("hint", "--nodes=10000", "--hints.weights-file=" + weights)
                        .out())
                .contains("k_burst")
                .isNotEqualTo(Cli.run("hint", "--nodes=10000").out());
    }
}
