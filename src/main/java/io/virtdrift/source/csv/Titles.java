package io.virtdrift.source.csv;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows the features by the titles that dashboards give them. A title counts only with the right unit, so that none is a guess. */
final class Titles {
    private static final String NETWORK = "(?=.*\\b(net\\w*|traffic|nic|eth\\d+|bandwidth)\\b)";

    private static final Map<Feature, Pattern> PATTERNS = new EnumMap<>(Map.ofEntries(
            title(
                    Feature.CPU_USAGE_RATIO,
                    "(vm |guest )?(v?cpu|processor)( (use|used|usage|utili[sz]ation|load|busy))?"),
            title(Feature.CPU_STEAL_RATIO, "(v?cpu )?(steal|stolen)( (cpu|time))?"),
            title(Feature.MEMORY_USED_RATIO, "(used )?(mem|memory|ram)( (use|used|usage|utili[sz]ation))?"),
            title(Feature.MEMORY_MAJOR_FAULTS_PER_SECOND, "(major (page )?)?faults"),
            title(Feature.DISK_READ_BYTES_PER_SECOND, "(disk|storage|[vs]d[a-z]+) reads?( (bytes|rate|throughput))?"),
            title(
                    Feature.DISK_WRITE_BYTES_PER_SECOND,
                    "(disk|storage|[vs]d[a-z]+) (writes?|written)( (bytes|rate|throughput))?"),
            title(Feature.DISK_REQUESTS_PER_SECOND, "(disk |total )?iops|disk (requests|ops|operations)"),
            title(Feature.DISK_LATENCY_SECONDS, "(disk|storage|i o|io) (latency|await)|await"),
            title(
                    Feature.NETWORK_RECEIVE_BYTES_PER_SECOND,
                    NETWORK + ".*\\b(in|inbound|rx|receive|received)|.+ received"),
            title(
                    Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND,
                    NETWORK + ".*\\b(out|outbound|tx|transmit|transmitted|sent)|.+ sent"),
            title(Feature.NETWORK_PACKETS_PER_SECOND, "(network )?packets"),
            title(Feature.NETWORK_DROPS_PER_SECOND, "dropped packets|(network |packet )?drops")));

    private Titles() {}

    static Optional<Feature> featureOf(ColumnFacts column) {
        Unit unit = column.unit() == Unit.BITS_PER_SECOND ? Unit.BYTES_PER_SECOND : column.unit();
        String words = Columns.shortened(column.name())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("[(\\[].*", "")
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        return PATTERNS.entrySet().stream()
                .filter(title -> title.getKey().unit() == unit
                        && title.getValue().matcher(words).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Map.Entry<Feature, Pattern> title(Feature feature, String regex) {
        return Map.entry(feature, Pattern.compile(regex));
    }
}
