package io.virtdrift.testing;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.VmReading;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Writes readings as the usual libvirt exporter would have exposed them, and loads them into Prometheus's storage. */
public final class Backfill {
    private final Map<String, StringBuilder> series = new TreeMap<>();

    /** A busy VM's disks and memory read as zero. */
    public void scrape(String host, String domain, VmReading vm, int state, boolean busy) {
        Moment at = vm.cpu().at();
        String labels = "job=\"libvirt\",instance=\"" + host + "\",domain=\""
                + domain.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
        put("info_state", labels + ",state_desc=\"state " + state + "\"", at, state);
        put(
                "openstack_info",
                labels + ",instance_id=\"" + vm.definition().uuid() + "\",instance_name=\""
                        + vm.definition().displayName() + "\"",
                at,
                1);
        put("info_virtual_cpus", labels, at, vm.info().vcpus());
        put("info_memory_usage_bytes", labels, at, vm.info().memoryBytes());
        put("info_cpu_time_seconds_total", labels, at, vm.cpu().cpuNanos() / 1e9);
        for (CpuReading.Vcpu vcpu : vm.cpu().vcpus()) {
            put("vcpu_time_seconds_total", labels + ",vcpu=\"" + vcpu.index() + "\"", at, vcpu.runNanos() / 1e9);
            put("vcpu_delay_seconds_total", labels + ",vcpu=\"" + vcpu.index() + "\"", at, vcpu.delayNanos() / 1e9);
        }
        for (NetworkReading.Port port : vm.network().ports()) {
            Map.of(
                            "receive_bytes",
                            port.receiveBytes(),
                            "receive_packets",
                            port.receivePackets(),
                            "receive_drops",
                            port.receiveDrops(),
                            "transmit_bytes",
                            port.transmitBytes(),
                            "transmit_packets",
                            port.transmitPackets(),
                            "transmit_drops",
                            port.transmitDrops())
                    .forEach((name, value) -> put(
                            "interface_stats_" + name + "_total",
                            labels + ",target_device=\"" + port.name() + "\"",
                            at,
                            value.doubleValue()));
        }
        for (DiskCounters disk : vm.qemu().disks()) {
            Map.<String, Number>of(
                            "read_bytes",
                            disk.readBytes(),
                            "read_requests",
                            disk.readRequests(),
                            "read_time_seconds",
                            disk.readNanos() / 1e9,
                            "write_bytes",
                            disk.writeBytes(),
                            "write_requests",
                            disk.writeRequests(),
                            "write_time_seconds",
                            disk.writeNanos() / 1e9)
                    .forEach((name, value) -> put(
                            "block_stats_" + name + "_total",
                            labels + ",target_device=\"" + disk.name() + "\"",
                            at,
                            busy ? 0 : value.doubleValue()));
        }
        MemoryReading memory = vm.qemu().memory();
        Map.of(
                        "available_bytes",
                        memory.guest().availableBytes(),
                        "usable_bytes",
                        memory.guest().usableBytes(),
                        "major_fault_total",
                        memory.guest().majorFaults(),
                        "minor_fault_total",
                        memory.guest().minorFaults(),
                        "last_update_timestamp_seconds",
                        memory.lastUpdateEpochSeconds())
                .forEach((name, value) -> put("memory_stats_" + name, labels, at, busy ? 0 : value.doubleValue()));
    }

    private void put(String name, String labels, Moment at, Number value) {
        String key = "libvirt_domain_" + name + "{" + labels + "}";
        series.computeIfAbsent(key, first -> new StringBuilder())
                .append(key)
                .append(' ')
                .append(value)
                .append(' ')
                .append(at.epochMillis() / 1000)
                .append('\n');
    }

    public void loadInto(Path prometheusDir) throws IOException {
        Path text = prometheusDir.resolve("past.txt");
        try (Writer out = Files.newBufferedWriter(text)) {
            for (StringBuilder lines : series.values()) {
                out.append(lines);
            }
            out.append("# EOF\n");
        }
        Child.run(
                Requires.program("promtool"),
                "tsdb",
                "create-blocks-from",
                "--max-block-duration=60h",
                "openmetrics",
                text,
                prometheusDir.resolve("data"));
    }
}
