package io.virtdrift.testing;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.VmReading;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes readings as the usual libvirt exporter would have exposed them, and loads them into Prometheus's storage. */
public final class Backfill {
    private final Path dir;
    private final Path text;
    private final PrintWriter out;

    /** For the Prometheus that is to be started on that folder. Each series must be written in the order of time. */
    public Backfill(Path prometheusDir) throws IOException {
        dir = prometheusDir;
        text = Files.createDirectories(dir).resolve("past.txt");
        out = new PrintWriter(Files.newBufferedWriter(text));
    }

    /** Of a VM that runs. */
    public void scrape(String host, VmReading vm) {
        scrape(host, vm.definition().name(), vm, vm.info().state(), false);
    }

    /** One of virtdrift's own series; {@code more} is empty, or labels that each follow a comma. */
    public void own(String host, VmReading vm, String name, String more, double value) {
        write(
                "virtdrift_" + name,
                labels(host, vm.definition().name()) + more,
                vm.cpu().at(),
                value);
    }

    private static String labels(String host, String domain) {
        return "job=\"libvirt\",instance=\"" + host + "\",domain=" + PrometheusClient.quoted(domain);
    }

    /** A busy VM's disks and memory read as zero. */
    public void scrape(String host, String domain, VmReading vm, int state, boolean busy) {
        Moment at = vm.cpu().at();
        String labels = labels(host, domain);
        put("info_state", labels + ",state_desc=\"state " + state + "\"", at, state);
        put(
                "openstack_info",
                labels + ",instance_id=\"" + vm.definition().uuid() + "\",instance_name=\""
                        + vm.definition().displayName().replace("\"", "") + "\",project_name=\""
                        + vm.definition().nova().projectName() + "\"",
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
        if (value.doubleValue() >= 0) {
            write("libvirt_domain_" + name, labels, at, value);
        }
    }

    private void write(String name, String labels, Moment at, Number value) {
        out.print(name + "{" + labels + "} " + value + " " + at.epochMillis() / 1000 + "\n");
    }

    /** Returns the file of OpenMetrics that it has loaded. */
    public Path load() {
        out.print("# EOF\n");
        out.close();
        load(text, dir);
        return text;
    }

    static void load(Path text, Path dir) {
        Child.run(
                Requires.program("promtool"),
                "tsdb",
                "create-blocks-from",
                "--max-block-duration=60h",
                "openmetrics",
                text,
                dir.resolve("data"));
    }
}
