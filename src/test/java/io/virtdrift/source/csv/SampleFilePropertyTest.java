package io.virtdrift.source.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.source.csv.Tables.Table;
import io.virtdrift.support.BadInputException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SampleFilePropertyTest {
    private static final List<String> PIECES = List.of(
            ",",
            ";",
            "\t",
            "\"",
            "\n",
            "\r",
            " ",
            "0",
            "1.234",
            "1,234",
            "-",
            "e",
            "e999",
            "%",
            " PiB",
            "time",
            "x",
            "# ",
            "01/02/2024",
            "13/02/24",
            "2024-02-29T",
            "25:61",
            "10:00",
            "+99:00",
            "9".repeat(30),
            "\u0000",
            "\ufeff",
            ".");

    @Property(tries = 80, seed = "11")
    void anyNumbersSurviveAnyDialect(@ForAll long seed) {
        Random random = new Random(seed);
        String separator = List.of(",", ";", "\t", "|").get(random.nextInt(4));
        String mark = random.nextBoolean() ? "." : ",";
        String quote = mark.equals(separator) || random.nextBoolean() ? "\"" : "";
        boolean iso = random.nextBoolean();
        List<List<Double>> rows = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        long millis = random.nextLong(1_000_000_000_000L, 4_000_000_000_000L);
        for (int row = 2 + random.nextInt(30); row > 0; row--) {
            millis += random.nextInt(1, 100_000);
            double value =
                    random.nextInt(8) == 0 ? Double.NaN : random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
            rows.add(List.of(millis / 1e3, value));
            lines.add((iso ? Instant.ofEpochMilli(millis).toString() : Long.toString(millis))
                    + separator
                    + quote
                    + Double.toString(value).replace(".", mark)
                    + quote);
        }
        if (random.nextBoolean()) {
            Collections.reverse(lines);
        }
        lines.add(0, "time" + separator + "x");
        assertThat(Tables.read(String.join(random.nextBoolean() ? "\n" : "\r\n", lines)))
                .isEqualTo(new Table(List.of("x"), rows));
    }

    @Property(tries = 250, seed = "12")
    void damagedTextGivesFiniteSamplesOrARefusal(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(
                random.nextBoolean()
                        ? "time,x,y\n1700000000,1.5,2\n1700000060,3,4\n"
                        : "Date;Time;x\n2024-03-01;10:00;1,5\n2024-03-01;10:01;2\n");
        for (int edit = random.nextInt(1, 5); edit > 0; edit--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(6), PIECES.get(random.nextInt(PIECES.size())));
        }
        try {
            assertThat(Tables.read(text.toString()).rows()).allSatisfy(row -> {
                assertThat(row.get(0)).isBetween(-86_400.0, 1e11);
                assertThat(row).noneMatch(value -> value.isInfinite());
            });
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining("; ");
        }
    }
}
