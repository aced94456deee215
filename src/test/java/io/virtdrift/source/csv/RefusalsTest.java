package io.virtdrift.source.csv;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What cannot be read for certain is refused, with its place and the remedy. */
class RefusalsTest {
    static Stream<Arguments> tables() {
        return Stream.of(
                arguments("", "is empty"),
                arguments("cpu,mem\n31,1\n28,1\n35,2\n", "has no column of times"),
                arguments(",cpu,mem\n0,0.2,1\n1,0.3,1\n", "has no column of times"),
                arguments("time,x,cpu_usage_ratio\n0,1,5 cores\n1,1,6 cores\n", "line 2, column 3"),
                arguments("1700000000,1,2\n1700000060,1,2\n", "has no header"),
                arguments("time,cpu\n0,1\n\n1,high\n", "line 4, column 2 (cpu): \"high\" is not a number"),
                arguments("time,cpu,mem\n0,1,high\n", "line 2, column 3 (mem)"),
                arguments("time,cpu\n0,1\n1,0x1p3\n", "is not a number"),
                arguments("time,cpu\n0,1\n1,12d\n", "is not a number"),
                arguments("time,cpu\n0,1\nnoon,1\n", "line 3, column 1 (time): \"noon\" is not a time"),
                arguments("time,cpu\nsoon,1\n0,1\n", "line 2, column 1"),
                arguments("time,cpu\n2024-02-30 10:00,1\n", "is not a time"),
                arguments(
                        "time,cpu\n01/02/2024,1\n02/02/2024,1\n",
                        "line 2, column 1 (time): \"01/02/2024\" could have the day or the month first; add --date-order"),
                arguments("time,cpu\n13/02/2024,1\n02/14/2024,1\n", "use one order throughout"),
                arguments("time;cpu\n0;1.234\n1;12\n", "add --decimal-mark"),
                arguments("time,cpu\n0,\"1,234\"\n", "add --decimal-mark"),
                arguments("time;cpu\n0;0.5\n1;0,5\n", "use one mark throughout"),
                arguments("time,cpu\n0,0,5\n", "line 2 has 3 cells where the header has 2"),
                arguments("time,cpu,mem\n0,1,2\n1,1", "line 3 has 2 cells where the header has 3"),
                arguments(
                        "time,cpu,level\n0,1,3 furlongs\n1,1,9 furlongs\n",
                        "line 2, column 3 (level): \"3 furlongs\" is not a number in a known unit"),
                arguments("id,at,cpu\n42001,7,1\n42001,8,1\n42001,9,1\n", "has no column of times"),
                arguments("time,host\n0,a\n1,b\n", "no column holds numbers"),
                arguments("time,vm,cpu\n0,a,1\n0,b,1\n1,a,1\n1,b,1\n", "several series, told apart by column 2 (vm)"),
                arguments("time,cpu\n" + rows(200, row -> row * 77 % 200 + ",1"), "sort its rows"),
                arguments("time,cpu\n" + rows(200, row -> "1.71E+09,1"), "export the times in full"),
                arguments("time" + ",x".repeat(1001) + "\n", "the limit is 1000"),
                arguments("time" + ",x".repeat(5000) + "\n", "over the limits"),
                arguments(
                        "time,cpu\n0,1\n1,\"" + "9".repeat(1 << 20),
                        "after line 2: a row has a stray quote, or is over the limits"));
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("tables")
    void namesTheCause(String text, String message) {
        assertThatThrownBy(() -> Tables.read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aGzipFileThatWasCutShortIsNotTakenForAWholeOne() throws IOException {
        byte[] zipped = Tables.gzip("time,cpu\n" + rows(20_000, row -> row + "," + row));
        assertThatThrownBy(() -> Tables.read(Arrays.copyOf(zipped, zipped.length / 2), Conventions.DEFAULT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cut short");
    }

    @Test
    void aWrongPathIsBadInput(@TempDir Path dir) {
        assertThatThrownBy(() -> SampleFile.open(dir, Conventions.DEFAULT)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> SampleFile.open(dir.resolve("none"), Conventions.DEFAULT))
                .hasMessageContaining("does not exist");
    }
}
