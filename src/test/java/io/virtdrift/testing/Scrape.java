package io.virtdrift.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A page of metrics in Prometheus's text format. Parsing fails on a duplicate series. */
public record Scrape(List<Series> series) {
    private static final Pattern LINE = Pattern.compile("(\\w+)(?:\\{(.*)})? (\\S+)", Pattern.DOTALL);
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    public record Series(String name, Map<String, String> labels, double value) {}

    public static Scrape parse(String text) {
        List<Series> all = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (String line : text.split("\n", -1)) {
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            Matcher parts = LINE.matcher(line);
            assertThat(parts.matches()).as(line).isTrue();
            Map<String, String> labels = new TreeMap<>();
            LABEL.matcher(Objects.requireNonNullElse(parts.group(2), ""))
                    .results()
                    .forEach(label -> labels.put(label.group(1), unescape(label.group(2))));
            assertThat(seen.add(List.of(parts.group(1), labels)))
                    .as("a duplicate: %s", line)
                    .isTrue();
            all.add(new Series(
                    parts.group(1), labels, Double.parseDouble(parts.group(3).replace("Inf", "Infinity"))));
        }
        return new Scrape(all);
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : Matcher.quoteReplacement(escape.group(1)));
    }

    /** The series of this name whose labels include these names and values, given in turn. */
    public List<Series> find(String name, String... labels) {
        return series.stream()
                .filter(one -> one.name().equals(name))
                .filter(one -> IntStream.range(0, labels.length / 2)
                        .allMatch(
                                pair -> labels[2 * pair + 1].equals(one.labels().get(labels[2 * pair]))))
                .toList();
    }

    /** The value of the first match, or NaN. */
    public double value(String name, String... labels) {
        return find(name, labels).stream()
                .mapToDouble(Series::value)
                .findFirst()
                .orElse(Double.NaN);
    }

    /** A VM's value, or NaN. */
    public double of(String domain, String name) {
        return value(name, "domain", domain);
    }
}
