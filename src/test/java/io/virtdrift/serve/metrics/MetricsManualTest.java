package io.virtdrift.serve.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.client.Collector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsManualTest {
    @Test
    void theManualListsEveryFamilyAsTheCodeHasIt() throws IOException {
        List<String> rows = new ArrayList<>();
        for (Table<?> table : AllTables.tables(true)) {
            for (Family<?> family : table.families()) {
                String labels = table.labelNames().isEmpty() ? "" : "{" + String.join(",", table.labelNames()) + "}";
                rows.add("| `" + family.name() + labels + "` | " + family.help() + " |");
                assertThat(family.type() == Collector.Type.COUNTER)
                        .as("the type of %s", family.name())
                        .isEqualTo(family.name().endsWith("_total")
                                && !family.name().contains("hugetlb"));
            }
        }
        Files.write(Path.of("target/metric-rows.md"), rows);

        assertThat(Files.readAllLines(Path.of("docs/metrics.md")))
                .filteredOn(line -> line.matches("\\| `(libvirt|virtdrift)_.*"))
                .as("target/metric-rows.md has the rows that the code gives")
                .containsExactlyInAnyOrderElementsOf(rows);
    }
}
