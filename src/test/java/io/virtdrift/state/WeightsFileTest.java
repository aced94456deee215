package io.virtdrift.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.Situation;
import io.virtdrift.support.BadInputException;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class WeightsFileTest {
    private static final AllocationNetwork SHIPPED = WeightsFile.load(null);

    @Test
    void savesEveryBitAndLeavesNoDraft(@TempDir Path dir) {
        Path file = dir.resolve("weights.json");
        WeightsFile.save(SHIPPED, file);
        WeightsFile.requireReplaceable(file);
        WeightsFile.save(SHIPPED, file);
        assertThat(WeightsFile.load(file)).usingRecursiveComparison().isEqualTo(SHIPPED);
        assertThat(dir.toFile().list()).containsExactly("weights.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``|"version" is missing
            timestamp,requests|it is not JSON
            {"version": 3}|only versions 1 and 2
            {"version": 1, "paper": {"hidden": 3}}|not a list of lists
            {"version": 1, "paper": {"hidden": [[1e9]], "output": [[0, 0]]}}|between -1e6 and 1e6
            {"version": 1, "paper": {"hidden": [[0]], "output": [[0]]}}|has 1 numbers, not 2
            {"version": 1, "paper": {"hidden": [[0]], "output": [[0, 0]]}, "informed": {"hidden": [[0]], "output": [[0, 0]]}}|needs 3 inputs
            """)
    void namesWhatIsWrongWithAFile(String content, String cause, @TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("weights.json"), content);
        assertThatThrownBy(() -> WeightsFile.load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), cause, "virtdrift train");
    }

    @Test
    void aFileOfVersionOneGivesTheKThatItAlwaysGaveAndDoctorAdvisesTrainingAgain(@TempDir Path dir) {
        Path file = Path.of("src/test/resources/io/virtdrift/state/weights-version-1.json");
        String flag = "--hints.weights-file=" + file;

        assertThat(Cli.run(
                                "hint",
                                flag,
                                "--index=240",
                                "--nodes=100",
                                "--available=80",
                                "--load=0.6",
                                "--slowed=0.2",
                                "--starts=9")
                        .out())
                .contains("{\"k_burst\":62,\"k_calm\":61,\"network\":\"informed\"}");
        assertThat(Cli.run("hint", flag, "--index=240", "--nodes=100", "--available=80")
                        .out())
                .contains("{\"k_burst\":60,\"k_calm\":59,\"network\":\"paper\"}");
        assertThat(Cli.run(
                                "doctor",
                                flag,
                                "--libvirt.uri=" + dir.resolve("no-socket"),
                                "--web.listen-address=127.0.0.1:" + Http.freePort(),
                                "--state.dir=" + dir)
                        .out())
                .containsPattern("WARN +weights .*\\n.*virtdrift train");
        assertThat(SHIPPED.forRequests()).isFalse();
    }

    @Test
    void refusesAFileAboveTheLimit(@TempDir Path dir) throws IOException {
        Path file = Files.write(dir.resolve("weights.json"), new byte[2 << 20]);
        assertThatThrownBy(() -> WeightsFile.load(file)).hasMessageContaining("larger than 1 MiB");
    }

    @Property(seed = "1", tries = 300)
    void aDamagedFileIsRefusedOrStillGivesAValidK(
            @ForAll @IntRange(max = 100_000) int place, @ForAll byte damage, @ForAll boolean cut) throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of("src/main/resources/io/virtdrift/state/allocation-weights.json"));
        bytes[place % bytes.length] = damage;
        Path file = Files.write(
                Files.createTempFile("weights", ".json"), cut ? Arrays.copyOf(bytes, place % bytes.length) : bytes);
        try {
            assertThat(WeightsFile.load(file).candidates(new Situation(5, 10, 8, 0.5, 0.2, 1), false))
                    .isBetween(1, 8);
        } catch (BadInputException refused) {
            assertThat(refused.getMessage()).hasLineCount(1);
        } finally {
            Files.delete(file);
        }
    }
}
