package io.virtdrift.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Training and its exam take seconds even when they are cut short, which is too long for a unit test. */
@Tag("waiting")
final class TrainIT {
    @TempDir
    private Path dir;

    private Path trace(int bins) throws IOException {
        Path file = dir.resolve("starts.csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("timestamp,starts\n");
            for (int bin = 0; bin < bins; bin++) {
                out.write((1_000_000_000 + 60L * bin) + (bin % 170 < 8 ? ",90\n" : ",4\n"));
            }
        }
        return file;
    }

    @Test
    void weightsAreLearnedFromAnOperatorsTrace() throws IOException {
        Path weights = dir.resolve("weights.json");

        Cli train = Cli.run("train", "--trace", trace(1500), "--output", weights, "--runs=600");

        assertThat(train.exitCode()).as(train.out()).isZero();
        assertThat(train.err()).contains("train: 50%");
        assertThat(Cli.run("hint", "--nodes=10000", "--hints.weights-file=" + weights)
                        .out())
                .contains("k_burst")
                .isNotEqualTo(Cli.run("hint", "--nodes=10000").out());
    }

    @Test
    void aTraceAtTheLimitOfBinsFitsInASmallHeap() throws IOException {
        Path trace = trace(10_000_000);
        for (List<Object> command : List.<List<Object>>of(
                List.of("simulate", "--draws=1", "--policy=capacity"),
                List.of("train", "--runs=20", "--output", dir.resolve("weights.json")))) {
            try (Child child = Child.start(
                    Map.of("VIRTDRIFT_JAVA_OPTS", "-Xmx96m"),
                    Stream.of(List.<Object>of("bin/virtdrift"), command, List.<Object>of("--trace", trace))
                            .flatMap(List::stream)
                            .toList())) {
                child.awaitExit(Duration.ofMinutes(3));
                assertThat(child.output()).contains("RULE").doesNotContain("OutOfMemory");
            }
        }
    }
}
