package io.virtdrift.serve.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class MetricsManualTest {
    @Test
    void theManualListsEveryFamilyAsTheCodeHasIt() throws IOException {
        List<String> rows = new ArrayList<>();
        for (Table<?> table : AllTables.tables(true)) {
            for (Family<?> family : table.families()) {
                rows.add("| `%s` | %s | %s | %s |"
                        .formatted(
                                family.name(),
                                family.type().name().toLowerCase(Locale.ROOT),
                                String.join(", ", table.labelNames()),
                                family.help()));
            }
        }
        Files.write(Path.of("target/metric-rows.md"), rows);

        assertThat(Files.readAllLines(Path.of("docs/metrics.md")))
                .filteredOn(line -> line.matches("\\| `(libvirt|virtdrift)_.*"))
                .as("target/metric-rows.md has the rows that the code gives")
                .containsExactlyInAnyOrderElementsOf(rows);
    }
}
