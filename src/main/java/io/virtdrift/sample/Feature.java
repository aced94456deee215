package io.virtdrift.sample;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the detector sees of a VM or the host. A sample is a {@code double[]} in this order, with NaN for missing. */
public enum Feature {
    CPU_USAGE_RATIO("CPU use", Resource.CPU, Unit.RATIO),
    CPU_STEAL_RATIO("stolen CPU", Resource.CPU, Unit.RATIO),
    MEMORY_USED_RATIO("memory use", Resource.MEMORY, Unit.RATIO),
    MEMORY_MAJOR_FAULTS_PER_SECOND("major page faults", Resource.MEMORY, Unit.PER_SECOND),
    DISK_READ_BYTES_PER_SECOND("disk reads", Resource.DISK, Unit.BYTES_PER_SECOND),
    DISK_WRITE_BYTES_PER_SECOND("disk writes", Resource.DISK, Unit.BYTES_PER_SECOND),
    DISK_REQUESTS_PER_SECOND("disk requests", Resource.DISK, Unit.PER_SECOND),
    DISK_LATENCY_SECONDS("disk latency", Resource.DISK, Unit.SECONDS),
    NETWORK_RECEIVE_BYTES_PER_SECOND("traffic received", Resource.NETWORK, Unit.BYTES_PER_SECOND),
    NETWORK_TRANSMIT_BYTES_PER_SECOND("traffic sent", Resource.NETWORK, Unit.BYTES_PER_SECOND),
    NETWORK_PACKETS_PER_SECOND("packets", Resource.NETWORK, Unit.PER_SECOND),
    NETWORK_DROPS_PER_SECOND("dropped packets", Resource.NETWORK, Unit.PER_SECOND);

    public static final List<Feature> ALL = List.of(values());
    public static final List<String> METRICS = ALL.stream().map(Feature::metric).toList();

    private static final Map<String, Feature> BY_METRIC =
            ALL.stream().collect(Collectors.toMap(Feature::metric, feature -> feature));

    private final String metric = name().toLowerCase(Locale.ROOT);
    private final String words;
    private final Resource resource;
    private final Unit unit;

    Feature(String words, Resource resource, Unit unit) {
        this.words = words;
        this.resource = resource;
        this.unit = unit;
    }

    /** The feature with this metric name, in any letter case. */
    public static Optional<Feature> named(String metric) {
        Feature exact = BY_METRIC.get(metric);
        return Optional.ofNullable(exact != null ? exact : BY_METRIC.get(metric.toLowerCase(Locale.ROOT)));
    }

    /** Its name as a CSV column and in the {@code metric} label. */
    public String metric() {
        return metric;
    }

    /** Its name in a sentence. */
    public String words() {
        return words;
    }

    public Resource resource() {
        return resource;
    }

    public Unit unit() {
        return unit;
    }

    /** Its position in a sample. */
    @SuppressWarnings("EnumOrdinal") // Samples are never stored by position.
    public int index() {
        return ordinal();
    }
}
