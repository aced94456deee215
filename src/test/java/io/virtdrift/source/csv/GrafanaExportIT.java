package io.virtdrift.source.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.virtdrift.sample.Feature;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reader, on what Grafana's own formatter writes. */
@Tag("waiting")
final class GrafanaExportIT {
    @Test
    void everyUnitIsReadAndTheVmDashboardsLinesAreAllTheFeatures(@TempDir Path dir) throws IOException {
        Requires.that(
                Files.exists(Path.of("src/grafana/node_modules")),
                "Grafana's libraries are missing; bin/test fetches them");
        String export = Child.run(Requires.program("node"), "src/grafana/live/export.js");

        List<List<Double>> rows = Tables.read(export).rows();
        assertThat(rows).hasSize(12);
        for (int row = 0; row < rows.size(); row++) {
            double expected = 3.9 * Math.pow(10, row - 2);
            assertThat(rows.get(row).stream().skip(1))
                    .as(export.lines().toList().get(row + 1))
                    .allSatisfy(value -> assertThat(value).isCloseTo(expected, withinPercentage(0.1)));
        }
        try (Recording recording = new Recording(
                SampleFile.open(Files.writeString(dir.resolve("export.csv"), export), Conventions.DEFAULT),
                List.of())) {
            assertThat(recording.metrics()).containsAll(Feature.METRICS);
        }
    }
}
