package io.virtdrift.source.history;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** The series that a VM's features are made from, under the usual libvirt exporter's names. */
enum ExporterMetric {
    STATE("info_state"),
    TIMED_OUT("timed_out"),
    IDENTITY("openstack_info"),
    VCPUS("info_virtual_cpus"),
    MEMORY_BYTES("info_memory_usage_bytes"),
    MAXIMUM_MEMORY_BYTES("info_maximum_memory_bytes"),
    CPU_SECONDS("info_cpu_time_seconds_total"),
    JOB_TYPE("job_info_type"),
    JOB_MEMORY_BYTES("job_info_memory_total_bytes"),
    VCPU_SECONDS("vcpu_time_seconds_total"),
    VCPU_DELAY_SECONDS("vcpu_delay_seconds_total"),
    AVAILABLE_BYTES("memory_stats_available_bytes"),
    USABLE_BYTES("memory_stats_usable_bytes"),
    MAJOR_FAULTS("memory_stats_major_fault_total"),
    MINOR_FAULTS("memory_stats_minor_fault_total"),
    GUEST_REPORTED_AT("memory_stats_last_update_timestamp_seconds"),
    READ_BYTES("block_stats_read_bytes_total"),
    READ_REQUESTS("block_stats_read_requests_total"),
    READ_SECONDS("block_stats_read_time_seconds_total"),
    WRITE_BYTES("block_stats_write_bytes_total"),
    WRITE_REQUESTS("block_stats_write_requests_total"),
    WRITE_SECONDS("block_stats_write_time_seconds_total"),
    RECEIVE_BYTES("interface_stats_receive_bytes_total"),
    RECEIVE_PACKETS("interface_stats_receive_packets_total"),
    RECEIVE_DROPS("interface_stats_receive_drops_total"),
    TRANSMIT_BYTES("interface_stats_transmit_bytes_total"),
    TRANSMIT_PACKETS("interface_stats_transmit_packets_total"),
    TRANSMIT_DROPS("interface_stats_transmit_drops_total"),
    REBOOTS("virtdrift_guest_reboots_total"),
    THROTTLED_RATIO("virtdrift_cpu_throttled_ratio"),
    LIMIT("virtdrift_qos_limit_per_second"),
    ANOMALY_STARTED_AT("virtdrift_anomaly_start_timestamp_seconds"),
    ACCEPTED_AT("virtdrift_accepted_timestamp_seconds"),
    FORGOTTEN_AT("virtdrift_forgotten_timestamp_seconds"),
    /** Only virtdrift exports it: its disk and memory figures date from this time, and not from the scrape. */
    SAMPLED_AT("virtdrift_last_sample_timestamp_seconds");

    static final Map<String, ExporterMetric> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(ExporterMetric::seriesName, metric -> metric));

    private final String seriesName;
    private final boolean counter;

    ExporterMetric(String name) {
        seriesName = name.startsWith("virtdrift_") ? name : "libvirt_domain_" + name;
        counter = seriesName.startsWith("libvirt_") && name.endsWith("_total");
    }

    String seriesName() {
        return seriesName;
    }

    /** Whether it is one of the counters that the usual exporter zeroes when it cannot read them. */
    boolean isCounter() {
        return counter;
    }
}
