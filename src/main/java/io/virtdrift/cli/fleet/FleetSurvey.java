package io.virtdrift.cli.fleet;

import io.virtdrift.advice.VmStarts;
import io.virtdrift.advice.fleet.FleetHost;
import io.virtdrift.advice.fleet.MemoryPages;
import io.virtdrift.advice.fleet.PastPeak;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.source.history.StartsHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks Prometheus what each host's agent says. It reads the agents' own metrics, and needs no recording rule. */
public final class FleetSurvey {
    private static final String AVAILABLE = "virtdrift_hint_host_available";
    private static final String OBSTACLE = "virtdrift_hint_host_obstacle_info";
    private static final String CPUS = "virtdrift_host_cpus";
    static final String BUSY = "virtdrift_host_cpu_usage_ratio";
    static final String WEIGHT = "virtdrift_hint_host_weight_ratio";
    private static final String BUILD = "virtdrift_build_info";
    private static final String SIZE = "virtdrift_host_memory_size_bytes";
    private static final String PROMISED = "virtdrift_host_memory_promised_bytes";
    private static final String FREE = "virtdrift_host_memory_free_bytes";

    /** Two missed scrapes at the slowest usual interval, a minute. */
    private static final int STALE_SECONDS = 150;

    /** The part of its ordinary memory that a host keeps for itself. */
    private static final double RESERVE_RATIO = 0.05;

    /** A DNS name or an IP address: nothing that a URI, a shell or ssh would take for more than a host. */
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(\\w[\\w.-]{0,252}|\\[[0-9a-fA-F:.]{2,45}])(:[0-9]{1,5})?");

    private final PrometheusClient client;
    private final String nameLabel;
    private final String scope;
    private final double memoryRatio;

    /** Hosts are named by {@code nameLabel}, less any port. Each of {@code matchers} is followed by a comma. */
    FleetSurvey(PrometheusClient client, String nameLabel, String matchers, double memoryRatio) {
        this.client = client;
        this.nameLabel = nameLabel;
        scope = client.scope() + matchers;
        this.memoryRatio = memoryRatio;
    }

    /** Keeps of an agent's series only those that come from a sampling loop which still runs. */
    static String whileFresh(String promql, String scope) {
        return promql + " and on (job, instance) (time() - virtdrift_last_tick_timestamp_seconds{" + scope + "} < "
                + STALE_SECONDS + ")";
    }

    /** Those with fresh figures. {@code warnings} hears of each that is left out for its name. */
    public List<Agent> agents(Consumer<String> warnings) throws QueryException {
        // Keeping only the labels that are needed keeps the answer for 10,000 hosts within the client's limit.
        String promql = "max by (__name__, job, instance, hostname, page_size, reason, %s) ({%s__name__=~\"%s\"})"
                .formatted(
                        nameLabel,
                        client.scope(),
                        String.join("|", AVAILABLE, OBSTACLE, CPUS, BUSY, WEIGHT, BUILD, SIZE, PROMISED, FREE));
        Map<String, List<Series>> byInstance = client.query(whileFresh(promql, scope)).stream()
                .collect(Collectors.groupingBy(series -> series.label("instance"), TreeMap::new, Collectors.toList()));
        List<Agent> agents = new ArrayList<>();
        byInstance.forEach((instance, figures) -> {
            String label = label(figures, BUILD, nameLabel);
            Matcher name = HOST_AND_PORT.matcher(label);
            if (name.matches()) {
                agents.add(agent(instance, name.group(1), figures));
            } else {
                warnings.accept(instance + " is left out, because its " + nameLabel + " label (\"" + label
                        + "\") is not a host name; choose another label with --label");
            }
        });
        return agents;
    }

    /** The hosts with the peaks of their last day, and of the day that began a week ago. */
    public List<FleetHost> withPastPeaks(List<Agent> agents, Instant now) throws QueryException {
        Map<String, PastPeak> peaks = agents.stream()
                .collect(Collectors.toMap(Agent::instance, agent -> new PastPeak(agent.promisedBytes())));
        Duration step = Duration.ofMinutes(PastPeak.STEP_MINUTES);
        for (Instant end : List.of(now, now.minus(Duration.ofDays(6)))) {
            Instant start = end.minus(Duration.ofDays(1)).plus(step);
            Map<String, Series> promised = client
                    .range(
                            "sum by (instance) (max by (instance, page_size) (" + PROMISED + "{" + scope + "}))",
                            start,
                            end,
                            step)
                    .stream()
                    .collect(Collectors.toMap(series -> series.label("instance"), series -> series));
            for (Series busy : client.range(
                    "max by (instance) (avg_over_time(" + BUSY + "{" + scope + "}[" + PastPeak.STEP_MINUTES + "m]))",
                    start,
                    end,
                    step)) {
                PastPeak peak = peaks.get(busy.label("instance"));
                Series then = promised.get(busy.label("instance"));
                for (int point = 0; peak != null && point < busy.size(); point++) {
                    peak.observe(busy.value(point), then == null ? Double.NaN : then.valueAt(busy.epochSeconds(point)));
                }
            }
        }
        return agents.stream()
                .map(agent -> agent.host()
                        .withPastPeak(Objects.requireNonNull(peaks.get(agent.instance()))
                                .ratio()))
                .toList();
    }

    /** {@code query} is the setting {@code fleet.arrivals-query}. */
    public BurstState starts(@Nullable String query, Instant now) throws QueryException {
        return VmStarts.of(new StartsHistory(
                        client,
                        query != null
                                ? query
                                : "sum(max by (instance) (rate(virtdrift_vm_starts_total{" + scope + "}[2m])))")
                .read(now));
    }

    private Agent agent(String instance, String name, List<Series> figures) {
        double cpus = value(figures, CPUS, "", 0);
        Map<String, Long> room = new TreeMap<>();
        double promisedBytes = 0;
        for (String pages : named(figures, SIZE)
                .map(series -> series.label("page_size"))
                .distinct()
                .toList()) {
            double size = value(figures, SIZE, pages, 0);
            double promised = value(figures, PROMISED, pages, Double.NaN);
            double free = value(figures, FREE, pages, 0);
            // VMs that have not touched all of their memory yet still may.
            room.put(pages, (long)
                    (pages.equals(MemoryPages.ORDINARY)
                            ? Math.min(memoryRatio * size - promised, free) - RESERVE_RATIO * size
                            : Math.min(size - promised, free)));
            promisedBytes += promised;
        }
        boolean available = value(figures, AVAILABLE, "", 0) == 1 && cpus >= 1;
        return new Agent(
                instance,
                label(figures, BUILD, "hostname"),
                promisedBytes,
                new FleetHost(
                        name,
                        available ? "" : obstacle(label(figures, OBSTACLE, "reason")),
                        Math.max(1, cpus),
                        // A host whose use is not yet known must not pass for idle.
                        cpus * Math.min(1, value(figures, BUSY, "", 1)),
                        Math.min(1, value(figures, WEIGHT, "", 1)),
                        0,
                        new MemoryPages(room)));
    }

    private static String obstacle(String reason) {
        return switch (reason) {
            case "drained" -> Agent.DRAINED;
            case "memory" -> "is short of memory";
            case "trouble" -> "is in trouble";
            case "libvirt" -> "has lost libvirt";
            default -> "is not available";
        };
    }

    private static Stream<Series> named(List<Series> figures, String metric) {
        return figures.stream().filter(series -> series.label("__name__").equals(metric));
    }

    private static String label(List<Series> figures, String metric, String label) {
        return named(figures, metric)
                .map(series -> series.label(label))
                .findFirst()
                .orElse("");
    }

    private static double value(List<Series> figures, String metric, String pageSize, double otherwise) {
        return named(figures, metric)
                .filter(series -> series.label("page_size").equals(pageSize))
                .mapToDouble(Series::value)
                .filter(value -> value >= 0 && Double.isFinite(value))
                .findFirst()
                .orElse(otherwise);
    }
}
