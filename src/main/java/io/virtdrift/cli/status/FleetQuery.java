package io.virtdrift.cli.status;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks Prometheus what every agent says now. It needs no recording rule, and reads each VM's words only for those that are shown. */
public final class FleetQuery {
    private static final String CONDITIONS =
            "group by (job, instance, domain, kind, severity) (virtdrift_condition_info{%1$sseverity=~\"critical|warning|notice\"})"
                    + " unless on (job, instance, domain) domain:virtdrift_crash_outlived:info{%1$s}";
    private static final String AGENTS = "max by (job, instance) (virtdrift_libvirt_up{%1$s})";
    private static final String DOWN =
            "up{%1$s} == 0 and on (job, instance) (up{%1$sjob=\"virtdrift\"} or last_over_time(virtdrift_build_info{%1$s}[1h]) or instance:virtdrift_agent:up{%1$s})";
    private static final String STALLED =
            "timestamp(virtdrift_last_tick_timestamp_seconds{%1$s}) - virtdrift_last_tick_timestamp_seconds{%1$s} > 120";

    /** Keeps a query within the length that proxies allow a URL. */
    private static final int VMS_PER_QUERY = 20;

    private static final List<String> KINDS =
            Stream.of(Condition.Kind.values()).map(Condition.Kind::label).toList();
    private static final Comparator<Series> WORST_FIRST = Comparator.comparing(FleetQuery::severity)
            .thenComparingInt(condition -> KINDS.indexOf(condition.label("kind")))
            .thenComparing(condition -> condition.label("instance"))
            .thenComparing(condition -> condition.label("domain"));

    private record Agent(String job, String instance) {
        static Agent of(Series series) {
            return new Agent(series.label("job"), series.label("instance"));
        }
    }

    private record Problem(Severity severity, String text) {}

    private final PrometheusClient client;

    public FleetQuery(PrometheusClient client) {
        this.client = client;
    }

    /** With at most {@code most} hosts, and as many VMs. */
    public FleetStatus ask(int most) throws QueryException {
        Map<Agent, List<Problem>> problems = problems();
        Map<Agent, Integer> sizes = scoped("count by (job, instance) (virtdrift_domain_state_info{%1$s})").stream()
                .collect(Collectors.toMap(Agent::of, count -> (int) count.value()));
        List<Series> worst = scoped(CONDITIONS).stream()
                .collect(Collectors.toMap(FleetQuery::vmKey, condition -> condition, BinaryOperator.minBy(WORST_FIRST)))
                .values()
                .stream()
                .sorted(WORST_FIRST)
                .toList();
        Map<Agent, List<Series>> byAgent = worst.stream().collect(Collectors.groupingBy(Agent::of));
        List<FleetStatus.Host> troubled = problems.entrySet().stream()
                .map(agent -> host(
                        agent.getKey(),
                        agent.getValue(),
                        sizes.getOrDefault(agent.getKey(), 0),
                        byAgent.getOrDefault(agent.getKey(), List.of())))
                .filter(host -> host.severity().needsALook())
                .sorted(Comparator.comparing(FleetStatus.Host::severity)
                        .thenComparing(host -> host.text().isEmpty())
                        .thenComparingInt(host -> -host.criticalVms())
                        .thenComparingInt(host -> -host.warningVms())
                        .thenComparing(FleetStatus.Host::instance))
                .toList();
        List<FleetStatus.Vm> vms = new ArrayList<>();
        for (int from = 0; from < Math.min(most, worst.size()); from += VMS_PER_QUERY) {
            vms.addAll(described(worst.subList(from, Math.min(from + VMS_PER_QUERY, Math.min(most, worst.size())))));
        }
        return new FleetStatus(
                problems.size(),
                troubled.size(),
                sizes.values().stream().mapToInt(Integer::intValue).sum(),
                (int) worst.stream()
                        .filter(condition -> severity(condition).needsALook())
                        .count(),
                troubled.stream().limit(most).toList(),
                vms);
    }

    private List<Series> scoped(String promql) throws QueryException {
        return client.query(promql.formatted(client.scope()));
    }

    /** Every agent, with what is wrong with it or its host. */
    private Map<Agent, List<Problem>> problems() throws QueryException {
        Map<Agent, List<Problem>> problems = new HashMap<>();
        Function<Series, List<Problem>> of =
                series -> problems.computeIfAbsent(Agent.of(series), agent -> new ArrayList<>());
        scoped(AGENTS)
                .forEach(libvirt -> of.apply(libvirt)
                        .addAll(
                                libvirt.value() == 1
                                        ? List.of()
                                        : List.of(new Problem(Severity.WARNING, "libvirt is down"))));
        scoped(DOWN)
                .forEach(down -> of.apply(down)
                        .add(new Problem(Severity.WARNING, "its agent cannot be scraped, so its VMs are unseen")));
        scoped(STALLED)
                .forEach(stalled -> of.apply(stalled)
                        .add(new Problem(Severity.WARNING, "its agent's figures are old, or its clock is wrong")));
        Map<Agent, List<Series>> texts =
                scoped("virtdrift_host_condition_text{%1$s}").stream().collect(Collectors.groupingBy(Agent::of));
        for (Series condition : scoped("virtdrift_host_condition_info{%1$sseverity=~\"critical|warning\"}")) {
            of.apply(condition)
                    .add(new Problem(
                            severity(condition),
                            RecordedText.title(condition.label("kind")) + ", "
                                    + RecordedText.sentence(
                                            condition.label("kind"),
                                            texts.getOrDefault(Agent.of(condition), List.of()))));
        }
        return problems;
    }

    private static FleetStatus.Host host(Agent agent, List<Problem> problems, int size, List<Series> vms) {
        List<Severity> ofVms = vms.stream().map(FleetQuery::severity).toList();
        return new FleetStatus.Host(
                agent.instance(),
                Stream.concat(ofVms.stream(), problems.stream().map(Problem::severity))
                        .min(Comparator.naturalOrder())
                        .orElse(Severity.OK),
                size,
                Collections.frequency(ofVms, Severity.CRITICAL),
                Collections.frequency(ofVms, Severity.WARNING),
                problems.stream().map(Problem::text).collect(Collectors.joining("; ")));
    }

    private List<FleetStatus.Vm> described(List<Series> conditions) throws QueryException {
        Map<List<String>, List<Series>> found = client
                .query(conditions.stream()
                        .map(one -> "{%s__name__=~\"virtdrift_(condition_text|domain_info)\",instance=%s,domain=%s}"
                                .formatted(
                                        client.scope(),
                                        PrometheusClient.quoted(one.label("instance")),
                                        PrometheusClient.quoted(one.label("domain"))))
                        .collect(Collectors.joining(" or ")))
                .stream()
                .collect(Collectors.groupingBy(FleetQuery::vmKey));
        return conditions.stream()
                .map(condition -> vm(condition, found.getOrDefault(vmKey(condition), List.of())))
                .toList();
    }

    private static FleetStatus.Vm vm(Series condition, List<Series> about) {
        Map<String, String> identity = about.stream()
                .filter(one -> one.label("__name__").equals("virtdrift_domain_info"))
                .map(Series::labels)
                .findFirst()
                .orElse(Map.of());
        String name = condition.label("domain");
        return new FleetStatus.Vm(
                condition.label("instance"),
                name,
                identity.getOrDefault("nova_name", name),
                identity.getOrDefault("uuid", ""),
                identity.getOrDefault("project", ""),
                severity(condition),
                condition.label("kind"),
                RecordedText.title(condition.label("kind")),
                RecordedText.sentence(condition.label("kind"), about));
    }

    private static Severity severity(Series condition) {
        return Severity.valueOf(condition.label("severity").toUpperCase(Locale.ROOT));
    }

    private static List<String> vmKey(Series series) {
        return List.of(series.label("job"), series.label("instance"), series.label("domain"));
    }
}
