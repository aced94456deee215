package io.virtdrift.monitoring;

import com.google.gson.Gson;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.PrometheusServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Prometheus with the shipped rules, for which one demo stands in for many hosts, named kvm1, kvm2 and so on. */
public final class DemoFleet {
    private DemoFleet() {}

    /** {@code newNames} maps domains of the demo to the names that they have on every host. */
    public static PrometheusServer scrape(
            Path dir, DaemonProcess demo, int hosts, Duration interval, Map<String, String> newNames) {
        String every = interval.toSeconds() + "s";
        List<?> targets = IntStream.rangeClosed(1, hosts)
                .mapToObj(host -> Map.of(
                        "targets",
                        List.of(AlertPath.instance(demo.port())),
                        "labels",
                        Map.of("instance", "kvm" + host)))
                .toList();
        // Every host's VMs are its own, and alerts know a VM by its UUID.
        Map<String, ?> ownUuids = Map.of(
                "source_labels",
                List.of("uuid", "instance"),
                "regex",
                "(.+);(.+)",
                "target_label",
                "uuid",
                "replacement",
                "$1-$2");
        List<?> renames = Stream.concat(
                        Stream.of(ownUuids),
                        newNames.entrySet().stream()
                                .map(name -> Map.of(
                                        "source_labels", List.of("domain"),
                                        "regex", name.getKey(),
                                        "target_label", "domain",
                                        "replacement", name.getValue().replace("$", "$$"))))
                .toList();
        return PrometheusServer.start(
                dir,
                new Gson()
                        .toJson(Map.of(
                                "global", Map.of("scrape_interval", every, "evaluation_interval", every),
                                "rule_files",
                                        Shipped.rules().stream()
                                                .map(file ->
                                                        file.toAbsolutePath().toString())
                                                .toList(),
                                "scrape_configs",
                                        List.of(Map.of(
                                                "job_name",
                                                "libvirt",
                                                "static_configs",
                                                targets,
                                                "metric_relabel_configs",
                                                renames)))));
    }
}
