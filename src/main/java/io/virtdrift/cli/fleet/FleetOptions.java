package io.virtdrift.cli.fleet;

import io.virtdrift.cli.terminal.Bounds;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.settings.Settings;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** A picocli mixin with the flags of the commands that advise on a fleet. */
public final class FleetOptions {
    private static final int MOST_ANSWER_MIB = 64;

    @Option(
            names = "--label",
            paramLabel = "NAME",
            description = "The label that names a host, such as hostname. A port is dropped. Default: instance")
    private String label = "instance";

    @Option(
            names = "--where",
            paramLabel = "LABEL=VALUE",
            description = "Choose only among the targets with this label. May be repeated.")
    private Map<String, String> where = new LinkedHashMap<>();

    @Option(
            names = "--memory-ratio",
            paramLabel = "RATIO",
            description =
                    "How many times its ordinary memory a host may promise to VMs, as Nova's ram_allocation_ratio. Default: 1")
    private double memoryRatio = 1;

    public static PrometheusClient client(Settings settings, String command) {
        Endpoint prometheus = settings.prometheus();
        if (prometheus == null) {
            throw new BadInputException(
                    command
                            + " reads the hosts that Prometheus scrapes; set prometheus.url, such as --prometheus.url=http://localhost:9090");
        }
        return new PrometheusClient(prometheus, MOST_ANSWER_MIB);
    }

    public FleetSurvey survey(PrometheusClient client) {
        Stream.concat(Stream.of(label), where.keySet().stream())
                .filter(name -> !name.matches("[a-zA-Z_]\\w*"))
                .findFirst()
                .ifPresent(name -> {
                    throw new BadInputException(
                            "\"" + name + "\" is not a label's name; write one such as instance or zone");
                });
        Bounds.require("--memory-ratio", memoryRatio, 0.1, 100);
        String matchers = where.entrySet().stream()
                .map(one -> one.getKey() + "=" + PrometheusClient.quoted(one.getValue()) + ",")
                .collect(Collectors.joining());
        return new FleetSurvey(client, label, matchers, memoryRatio);
    }

    public UnavailableException noHosts(Settings settings) {
        return new UnavailableException(
                "Prometheus at " + Objects.requireNonNull(settings.prometheus()).url()
                        + " has no recent figures for any usable host" + (where.isEmpty() ? "" : " with " + where)
                        + "; check that it scrapes the agents, and that the hosts' clocks are right");
    }
}
