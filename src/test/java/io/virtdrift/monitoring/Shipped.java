package io.virtdrift.monitoring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Prometheus, Alertmanager and Grafana files that users get. */
final class Shipped {
    static final Path PROMETHEUS = Path.of("conf/prometheus/prometheus.yml");
    static final Path ALERTS = Path.of("conf/prometheus/alerts.rules.yml");
    static final Path ALERTMANAGER = Path.of("conf/alertmanager/alertmanager.yml");

    private Shipped() {}

    static List<Path> rules() {
        return filesIn("conf/prometheus", ".rules.yml");
    }

    static List<Path> filesIn(String folder, String ending) {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static String text(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The first group of each match. */
    static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
