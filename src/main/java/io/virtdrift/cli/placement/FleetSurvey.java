package io.virtdrift.cli.placement;

import io.virtdrift.advice.FleetHost;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks Prometheus what each host's agent last said. It reads the agents' own metrics, and needs no recording rule. */
public final class FleetSurvey {
    private static final String AVAILABLE = "virtdrift_hint_host_available";
    private static final String CPUS = "virtdrift_host_cpus";
    private static final String BUSY = "virtdrift_host_cpu_usage_ratio";
    private static final String WEIGHT = "virtdrift_hint_host_weight_ratio";
    private static final String INDEX = "virtdrift_hint_burst_index";
    private static final String BURSTING = "virtdrift_hint_bursting";
    private static final String BUILD = "virtdrift_build_info";

    /** Two missed scrapes at the slowest usual interval, a minute. */
    private static final int STALE_SECONDS = 150;

    /** A DNS name or an IP address: nothing that a URI, a shell or ssh would take for more than a host. */
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(\\w[\\w.-]{0,252}|\\[[0-9a-fA-F:.]{2,45}])(:[0-9]{1,5})?");

    private final PrometheusClient client;
    private final String nameLabel;
    private final Map<String, String> requiredLabels;

    /** Hosts are named by {@code nameLabel}, less any port. Only those with all of {@code requiredLabels} count. */
    public FleetSurvey(PrometheusClient client, String nameLabel, Map<String, String> requiredLabels) {
        Stream.concat(Stream.of(nameLabel), requiredLabels.keySet().stream())
                .filter(label -> !label.matches("[a-zA-Z_]\\w*"))
                .findFirst()
                .ifPresent(label -> {
                    throw new BadInputException(
                            "\"" + label + "\" is not a label's name; write one such as instance or zone");
                });
        this.client = client;
        this.nameLabel = nameLabel;
        this.requiredLabels = requiredLabels;
    }

    /** The hosts with fresh figures. {@code warnings} hears of each that is left out for its name. */
    public List<FleetHost> hosts(Consumer<String> warnings) {
        Map<List<String>, Map<String, Series>> agents = new LinkedHashMap<>();
        for (Series series : query()) {
            agents.computeIfAbsent(List.of(series.label("job"), series.label("instance")), agent -> new HashMap<>())
                    .put(series.label("__name__"), series);
        }
        List<FleetHost> hosts = new ArrayList<>();
        agents.forEach((agent, figures) -> {
            String label = figures.containsKey(BUILD) ? figures.get(BUILD).label(nameLabel) : "";
            Matcher name = HOST_AND_PORT.matcher(label);
            if (name.matches()) {
                hosts.add(host(name.group(1), figures));
            } else {
                warnings.accept(agent.get(1) + " is left out, because its " + nameLabel + " label (\"" + label
                        + "\") is not a host name; choose another label with --label");
            }
        });
        return hosts;
    }

    private List<Series> query() {
        String required = requiredLabels.entrySet().stream()
                .map(label -> label.getKey() + "=" + PrometheusClient.quoted(label.getValue()))
                .collect(Collectors.joining(","));
        // Keeping only the labels that are needed keeps the answer for 10,000 hosts within the client's limit.
        String promql =
                "max by (__name__, job, instance, %s) ({%s__name__=~\"%s\"}) and on (job, instance) (time() - virtdrift_last_tick_timestamp_seconds{%s} < %s)"
                        .formatted(
                                nameLabel,
                                client.scope(),
                                String.join("|", AVAILABLE, CPUS, BUSY, WEIGHT, INDEX, BURSTING, BUILD),
                                client.scope() + required,
                                String.valueOf(STALE_SECONDS));
        try {
            return client.query(promql);
        } catch (QueryException failure) {
            throw new UnavailableException(String.valueOf(failure.getMessage()), failure);
        }
    }

    private static FleetHost host(String name, Map<String, Series> figures) {
        double cpus = value(figures, CPUS, 0);
        return new FleetHost(
                name,
                value(figures, AVAILABLE, 0) == 1 && cpus >= 1,
                cpus,
                // A host whose use is not yet known must not pass for idle.
                Math.min(1, value(figures, BUSY, 1)),
                Math.min(1, value(figures, WEIGHT, 1)),
                value(figures, INDEX, Double.NaN),
                value(figures, BURSTING, 0) == 1);
    }

    private static double value(Map<String, Series> figures, String metric, double otherwise) {
        Series series = figures.get(metric);
        return series != null && series.value() >= 0 && Double.isFinite(series.value()) ? series.value() : otherwise;
    }
}
