package io.virtdrift.cli.explain;

import io.virtdrift.backtest.Hindsight;
import io.virtdrift.backtest.Timeframe;
import io.virtdrift.cli.status.RecordedText;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.detect.Method;
import io.virtdrift.engine.Policy;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.report.Identity;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import io.virtdrift.sample.Watch;
import io.virtdrift.settings.Settings;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Explains a moment by a replay of the VM's past, by what its agent said then, and by what the VMs around it did. */
public final class FromPrometheus {
    /** Only an agent sees these, or the neighbours that they name. */
    private static final List<Kind> RECORDED = List.of(
            Kind.IO_ERROR,
            Kind.CRASHED,
            Kind.FAILING_REQUESTS,
            Kind.STARVED,
            Kind.HUNG,
            Kind.LOSING_CPU,
            Kind.AT_LIMIT,
            Kind.SUSPECT,
            Kind.THROTTLED);

    /** These say how it is watched, or of another time. */
    private static final Set<Kind> NOTHING_WRONG =
            EnumSet.of(Kind.NORMAL, Kind.WARMING_UP, Kind.RECOVERING, Kind.NEW_NORMAL);

    private static final double NOTABLE_CORES = 0.1;

    private final PrometheusClient client;
    private final Hindsight past;
    private final TicketClock clock;
    private final String onHost;
    private final String itself;

    private FromPrometheus(PrometheusClient client, Hindsight past, TicketClock clock) {
        this.client = client;
        this.past = past;
        this.clock = clock;
        onHost = client.scope() + "instance=" + PrometheusClient.quoted(past.instance());
        itself = onHost + ",domain=" + PrometheusClient.quoted(past.vm().name());
    }

    /** Empty if Prometheus knows no such VM. */
    public static Optional<List<String>> explain(
            Endpoint prometheus, Settings settings, String vm, Instant at, ZoneId zone) throws QueryException {
        PrometheusClient client = new PrometheusClient(prometheus);
        Hindsight past = Hindsight.of(
                        client,
                        vm,
                        new Timeframe(at, at, settings.history(), settings.sampleInterval()),
                        new Policy(
                                Method.VIRTDRIFT,
                                settings.warmUp(),
                                settings.state().retention()),
                        settings.rules(),
                        Instant.now())
                .orElse(null);
        return past == null
                ? Optional.empty()
                : Optional.of(new FromPrometheus(client, past, new TicketClock(at, zone)).lines());
    }

    private List<String> lines() throws QueryException {
        List<String> lines = new ArrayList<>(
                List.of(Identity.of(past.vm()).describe() + (past.instance().isEmpty() ? "" : " on " + past.instance())
                        + ", at " + clock.heading() + ", from Prometheus:"));
        Map<Kind, String> conditions = conditions();
        conditions.forEach((kind, text) -> lines.add(
                Character.toUpperCase(kind.words().charAt(0)) + kind.words().substring(1) + ": " + text + "."));
        VmReport then = past.then();
        if (conditions.isEmpty()) {
            lines.add(
                    then == null
                            ? "Nothing is known: there is no reading of it running then."
                            : then.watch() == Watch.SCORED
                                    ? "Nothing was wrong with it then."
                                    : "Nothing is known of what is usual for it: it had only just been started or first seen.");
        }
        boolean slowDisk = then != null
                && then.anomalous()
                && then.findings().assessment().leading().stream()
                        .anyMatch(cause -> cause.metric().equals(Feature.DISK_LATENCY_SECONDS.metric()));
        if (slowDisk || conditions.containsKey(Kind.FAILING_REQUESTS) || conditions.containsKey(Kind.IO_ERROR)) {
            lines.addAll(sameStorage());
        }
        past.episodes()
                .forEach(episode -> lines.add(clock.episode(
                        episode.startEpochMillis(),
                        episode.endEpochMillis(),
                        episode.outcome(),
                        episode.peak().harm().label(),
                        episode.peak().text())));
        past.changes()
                .forEach(change -> lines.add("At " + clock.of(change.epochMillis()) + " it " + change.what() + "."));
        return lines;
    }

    private Map<Kind, String> conditions() throws QueryException {
        Map<Kind, String> found = new EnumMap<>(Kind.class);
        List<Series> pieces = client.query("virtdrift_condition_text{" + itself + "}", clock.at());
        for (Kind kind : RECORDED) {
            Optional.of(RecordedText.sentence(kind.label(), pieces))
                    .filter(text -> !text.isEmpty())
                    .ifPresent(text -> found.put(kind, text));
        }
        boolean stealIsExplained =
                Stream.of(Kind.STARVED, Kind.LOSING_CPU, Kind.SUSPECT).anyMatch(found::containsKey);
        VmReport then = past.then();
        for (Condition condition : then == null ? Condition.NONE : then.conditions()) {
            boolean ofSteal = condition.kind() == Kind.STARVED || condition.kind() == Kind.LOSING_CPU;
            if (ofSteal && !stealIsExplained) {
                // A replay of one VM sees no neighbours, so what it says of them is dropped.
                found.put(condition.kind(), condition.text().replaceFirst(";.*", "") + busiestNeighbour());
            } else if (!ofSteal && !NOTHING_WRONG.contains(condition.kind())) {
                found.putIfAbsent(condition.kind(), condition.text());
            }
        }
        return found;
    }

    private String busiestNeighbour() throws QueryException {
        String others = "libvirt_domain_info_cpu_time_seconds_total{" + onHost + ",domain!="
                + PrometheusClient.quoted(past.vm().name()) + "}";
        return client
                .query("topk(1, rate(%1$s[5m]) - rate(%1$s[1d]) > %2$s)".formatted(others, NOTABLE_CORES), clock.at())
                .stream()
                .findFirst()
                .map(hog -> "; the likeliest cause is " + hog.label("domain") + ", whose CPU use was up by "
                        + Unit.NONE.format(hog.value()) + " of a core")
                .orElse("; no neighbour stands out");
    }

    private List<String> sameStorage() throws QueryException {
        List<String> lines = new ArrayList<>();
        List<Series> backends =
                client.query("group by (kind, backend) (virtdrift_disk_backend_info{" + itself + "})", clock.at());
        for (Series backend : backends) {
            String same = "{" + (backend.label("kind").equals("local") ? onHost + "," : client.scope()) + "kind="
                    + PrometheusClient.quoted(backend.label("kind")) + ",backend="
                    + PrometheusClient.quoted(backend.label("backend")) + "}";
            String others =
                    "count(group by (instance, domain) (%s unless on (instance, domain) virtdrift_domain_state_info{%s}))";
            lines.add(
                    "Of the " + count(others.formatted("virtdrift_disk_backend_info" + same, itself)) + " other VMs on "
                            + backend.label("kind") + " " + backend.label("backend") + ", it was slow or failing for "
                            + count(others.formatted("virtdrift_backend_harm_info" + same, itself)) + ".");
        }
        if (backends.isEmpty()) {
            // The usual exporter does not say which storage a disk is on, and the VMs of one host mostly share theirs.
            String latency =
                    "sum by (domain) (rate(libvirt_domain_block_stats_write_time_seconds_total{%1$s}[%2$s])) / sum by (domain) (rate(libvirt_domain_block_stats_write_requests_total{%1$s}[%2$s]) > 0)";
            String others =
                    onHost + ",domain!=" + PrometheusClient.quoted(past.vm().name());
            lines.add("Of the " + count("count(" + latency.formatted(others, "5m") + ")")
                    + " other VMs that wrote to disk on that host, "
                    + count("count(" + latency.formatted(others, "5m") + " > 3 * " + latency.formatted(others, "1d")
                            + ")")
                    + " waited three times as long as usual, or more.");
        }
        return lines;
    }

    private long count(String promql) throws QueryException {
        return (long) client.query(promql, clock.at()).stream()
                .mapToDouble(Series::value)
                .sum();
    }
}
