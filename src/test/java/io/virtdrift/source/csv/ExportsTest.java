package io.virtdrift.source.csv;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.source.csv.Conventions.DateOrder;
import io.virtdrift.source.csv.Conventions.DecimalMark;
import io.virtdrift.source.csv.Tables.Table;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table gives the same samples however it was saved. */
class ExportsTest {
    private static final String CLEAN = "timestamp,cpu,disk\n1711029600,0.07,1234.5\n1711029660,,2048\n";
    private static final Table EXPECTED = new Table(
            List.of("cpu", "disk"),
            List.of(List.of(1711029600.0, 0.07, 1234.5), List.of(1711029660.0, Double.NaN, 2048.0)));

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\ufefftimestamp,cpu,disk\r\n1711029600,0.07,1234.5\r\n1711029660,NaN,2048",
                "sep=,\r\n\"Time\",\"cpu\",\"disk\"\r\n2024-03-21 14:00:00,7%,1.2345 kB/s\r\n2024-03-21 14:01:00,,2 KiB/s\r\n",
                "Time,cpu,disk\n1711029660000,null,2048\n1711029600000,7e-2,\"1,234.5\"\n",
                ",timestamp,cpu,disk\n0,2024-03-21 14:00:00+00:00,0.07,1234.5\n1,2024-03-21 14:01:00+00:00,,2048.0\n",
                "Unnamed: 0,t,cpu,disk\n0,1711029600,0.07,1234.5\n1,1711029660,,2048.0\n",
                ",cpu,disk\n2024-03-21 14:00:00,0.07,1234.5\n2024-03-21 14:01:00,,2048.0\n",
                "Zeit;cpu;disk\n21.03.2024 14:00;0,07;1.234,5\n21.03.2024 14:01;#N/A;2.048\n",
                "Date\tTime\tcpu\tdisk\n3/21/2024\t2:00 PM\t0,07\t1\u00a0234,5\n3/21/2024\t2:01 PM\t\t2048\n",
                "Load of web,,\nExported,2024-03-22,\n,,\ntimestamp,cpu,disk\ns,ratio,B/s\n1711029600,0.07,1234.5\n \n,,\n1711029660,-,2048\nTotal,0.07,3282.5\n,,\n",
                "\"disk\", \"host\", \"time\", \"cpu\"\n1234.5, web, 1711029600, 0.07\n2048, web, 1711029660, \n",
                "time,cpu,disk,\n45372.5833333333,0.07,1234.5,\n45372.5840277778,,2048,\n",
                "# timestamp,cpu,disk\n1.711029600000000000e+09,7.000000000000000666e-02,1234.5\n# a remark\n1.711029660000000000e+09,nan,2048\n",
                "timestamp,cpu,disk\n1711029600,0.07,1234.5\ntimestamp,cpu,disk\n1711029660,inf,2048\n"
            })
    void readsTheSameSamples(String text) {
        Table table = Tables.read(text);
        assertThat(table.columns()).containsExactlyInAnyOrder("cpu", "disk");
        assertThat(List.of(
                        table.column(0),
                        table.column(1 + table.columns().indexOf("cpu")),
                        table.column(1 + table.columns().indexOf("disk"))))
                .containsExactly(EXPECTED.column(0), EXPECTED.column(1), EXPECTED.column(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1711029600.000",
                "1711029600000000",
                "1711029600000000000",
                "2024-03-21T14:00:00Z",
                "2024-03-21T14:00Z",
                "2024-03-21t14:00:00.000000z",
                "2024-03-21T15:00:00+01:00",
                "2024-03-21T19:30:00+0530",
                "2024-03-21 09:00:00-05",
                "2024-03-21 15:00:00 +0100",
                "2024-03-21 14:00:00 UTC",
                "2024/03/21 14:00",
                "21/03/2024 14:00:00",
                "21-03-2024 14:00",
                "3/21/24 14:00",
                "3/21/2024, 2:00:00 PM",
                "21 Mar 2024 14:00:00",
                "21-MAR-24 14:00",
                "March 21, 2024 2:00 pm",
                "Mar 21, 2024 @ 14:00:00.000",
                "Thu, 21 Mar 2024 14:00:00 GMT",
                "20240321T140000Z",
                "20240321140000"
            })
    void readsEachSpellingOfATime(String time) {
        assertThat(Tables.read("time;cpu\n" + time + ";1\n").column(0)).containsExactly(1711029600.0);
    }

    @ParameterizedTest
    @CsvSource({
        "1.5 ms,0.0015",
        "250 µs,0.00025",
        "2 mins,120",
        "1.5 MiB,1572864",
        "3.2 K,3200",
        "2 Mil,2e6",
        "12 kp/s,12000",
        "40 io/s,40",
        "−3,-3",
        "+.5,0.5",
        "TRUE,1",
        "1'234.5,1234.5"
    })
    void readsFormattedValuesInTheirBaseUnit(String cell, double value) {
        assertThat(Tables.read("time,x\n0," + cell + "\n").column(1)).containsExactly(value);
    }

    @Test
    void readsGzipInSeveralMembersAndUtf16() throws IOException {
        assertThat(Tables.read(Tables.gzip(CLEAN.substring(0, 30), CLEAN.substring(30)), Conventions.DEFAULT))
                .isEqualTo(EXPECTED);
        assertThat(Tables.read(("\ufeff" + CLEAN.replace(',', '\t')).getBytes(UTF_16LE), Conventions.DEFAULT))
                .isEqualTo(EXPECTED);
    }

    @Test
    void aLateCellSettlesWhatTheFirstLeaveOpen() {
        String text = "time;x\n"
                + IntStream.range(0, 1000)
                        .mapToObj(minute -> "12/03/2024 %d:%02d;1.234\n".formatted(minute / 60, minute % 60))
                        .collect(Collectors.joining());
        assertThat(Tables.read(text + "13/03/2024 0:00;0,5\n").rows().get(0)).containsExactly(1710201600.0, 1234.0);
        assertThat(Tables.read(text + "12/13/2024 0:00;0.5\n").rows().get(0)).containsExactly(1733184000.0, 1.234);
    }

    @Test
    void theUserSettlesWhatTheFileCannot() {
        Conventions given =
                new Conventions(DateOrder.MDY, DecimalMark.COMMA, ZoneId.of("Europe/Berlin"), List.of("LABEL"));
        assertThat(Tables.read("time;x;label\n01/02/2024 1:00;1,234;0\n".getBytes(UTF_8), given))
                .isEqualTo(new Table(List.of("x"), List.of(List.of(1704153600.0, 1.234))));
    }

    @Test
    void theHourThatRepeatsInAutumnIsReadAsTwo() {
        List<String> rows = Stream.of("1:40", "2:00", "2:20", "2:40", "2:00", "2:20", "2:40", "3:00")
                .map(clock -> "2024-10-27 " + clock + ",1")
                .collect(Collectors.toCollection(ArrayList::new));
        Conventions berlin = new Conventions(null, null, ZoneId.of("Europe/Berlin"), List.of());
        for (int order = 0; order < 2; order++) {
            assertThat(Tables.read(("time,x\n" + String.join("\n", rows)).getBytes(UTF_8), berlin)
                            .column(0))
                    .isEqualTo(IntStream.range(0, 8)
                            .mapToObj(row -> 1729986000.0 + 1200 * row)
                            .toList());
            Collections.reverse(rows);
        }
    }

    @Test
    void rowsMayHavePartsOfATimeThatTheFirstLacks() {
        String text =
                "time;x\n21.03.2024 14:00;1\n21.03.2024 14:00:30;1\n21.03.2024 15:01:00.5+01:00;1\n21.03.2024 14:02;1\n";
        assertThat(Tables.read(text).column(0)).containsExactly(1711029600.0, 1711029630.0, 1711029660.5, 1711029720.0);
    }

    @Test
    void keepsRepeatedTimesAndAClockThatWasSetBack() {
        assertThat(Tables.read("time,x\n10,1\n20,2\n20,3\n5,4\n15,5\n").column(1))
                .containsExactly(1.0, 2.0, 3.0, 4.0, 5.0);
    }

    @Test
    void turnsALongNewestFirstFileAround() {
        int rows = 30_000;
        String text = "time,x\n"
                + IntStream.range(0, rows)
                        .mapToObj(row -> (rows - row) + "," + row + "\n")
                        .collect(Collectors.joining());
        assertThat(Tables.read(text).rows())
                .isEqualTo(IntStream.range(0, rows)
                        .mapToObj(row -> List.of(row + 1.0, rows - row - 1.0))
                        .toList());
    }

    @Test
    void givesEachColumnANameOfItsOwn() {
        assertThat(Tables.read("time,Value,Value,,CPU Usage Ratio\n0,1,2,3,4\n").columns())
                .containsExactly("Value", "Value (column 3)", "column 4", "cpu_usage_ratio");
    }
}
