package io.virtdrift.source.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.support.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A VM that Prometheus knows.
 *
 * @param matchers select its series, and perhaps those of others that had its name
 * @param byUuid whether those others are left out; otherwise whatever had the name counts
 */
public record PastVm(VmDefinition definition, String matchers, boolean byUuid) {
    private static final String UUID_LABEL = "instance_id";
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Every VM of that span, in the order of their names. */
    public static List<PastVm> all(PrometheusClient client, Span span) throws QueryException {
        return identities(client, UUID_LABEL + "!=\"\"", span).stream()
                .collect(Collectors.groupingBy(series -> series.label(UUID_LABEL)))
                .values()
                .stream()
                .map(seen -> followed(definition(seen.get(seen.size() - 1).labels()), seen))
                .sorted(Comparator.comparing(vm -> vm.definition().name()))
                .toList();
    }

    /** Wherever it has run, and under any name. */
    public static Optional<PastVm> of(PrometheusClient client, VmDefinition vm, Span span) throws QueryException {
        List<Series> seen = identities(client, UUID_LABEL + "=\"" + vm.uuid() + "\"", span);
        return seen.isEmpty() ? Optional.empty() : Optional.of(followed(vm, seen));
    }

    /** How many scrapes of it there are, which is far cheaper to ask than to read them. */
    public static double scrapesOf(PrometheusClient client, UUID vm, Instant start, Instant end) throws QueryException {
        String selector = identity(client, UUID_LABEL + "=\"" + vm + "\"");
        return client
                .query(
                        "sum(count_over_time(" + selector + "["
                                + (Duration.between(start, end).toSeconds() + 1) + "s]))",
                        end)
                .stream()
                .mapToDouble(Series::value)
                .sum();
    }

    /**
     * Without a series that names it, the VM is taken to be called as asked, and gets a UUID made from that name.
     *
     * @param name libvirt's, or else its UUID or Nova's name
     * @param instance the only scrape target to read from, or null for any
     * @param unique whether to refuse a name that several VMs have had in that span
     */
    public static PastVm called(
            PrometheusClient client, String name, @Nullable String instance, boolean unique, Span span)
            throws QueryException {
        String onInstance = instance == null ? "" : ",instance=" + PrometheusClient.quoted(instance);
        boolean isUuid = UUID_TEXT.matcher(name).matches();
        List<Series> seen = isUuid
                ? identities(client, UUID_LABEL + "=\"" + name.toLowerCase(Locale.ROOT) + "\"" + onInstance, span)
                : List.of();
        if (!seen.isEmpty()) {
            return followed(definition(seen.get(seen.size() - 1).labels()), seen);
        }
        seen = identities(client, "domain=" + PrometheusClient.quoted(name) + onInstance, span);
        seen = seen.isEmpty()
                ? identities(client, "instance_name=" + PrometheusClient.quoted(name) + onInstance, span)
                : seen;
        NavigableSet<String> domains = labels(seen, "domain");
        if (unique && domains.size() == 1 && labels(seen, UUID_LABEL).size() > 1) {
            throw new BadInputException("several VMs were called \"" + name + "\" then; give a UUID, such as "
                    + String.join(
                            " or ", labels(seen, UUID_LABEL).stream().limit(3).toList()));
        }
        if (domains.size() > 1) {
            throw new BadInputException(domains.size() + " VMs are called \"" + name + "\" in Nova, such as "
                    + domains.first() + " and " + domains.last() + "; give one of those names");
        }
        VmDefinition vm = definition(
                seen.isEmpty()
                        ? Map.of("domain", name)
                        : seen.get(seen.size() - 1).labels());
        return new PastVm(vm, "domain=" + PrometheusClient.quoted(vm.name()) + onInstance, false);
    }

    private static PastVm followed(VmDefinition vm, List<Series> seen) {
        return new PastVm(
                vm,
                "domain=~" + PrometheusClient.anyOf(labels(seen, "domain")) + ",instance=~"
                        + PrometheusClient.anyOf(labels(seen, "instance")),
                true);
    }

    private static List<Series> identities(PrometheusClient client, String matchers, Span span) throws QueryException {
        return client.series(identity(client, matchers), span.start(), span.end());
    }

    private static String identity(PrometheusClient client, String matchers) {
        return ExporterMetric.IDENTITY.seriesName() + "{" + client.scope() + matchers + "}";
    }

    private static NavigableSet<String> labels(List<Series> all, String name) {
        return all.stream().map(series -> series.label(name)).collect(Collectors.toCollection(TreeSet::new));
    }

    /** From the labels of {@code libvirt_domain_openstack_info}. */
    public static VmDefinition definition(Map<String, String> labels) {
        UnaryOperator<String> label = name -> labels.getOrDefault(name, "");
        String id = label.apply(UUID_LABEL);
        return new VmDefinition(
                UUID_TEXT.matcher(id).matches()
                        ? UUID.fromString(id)
                        : UUID.nameUUIDFromBytes(label.apply("domain").getBytes(UTF_8)),
                label.apply("domain"),
                "",
                "",
                "",
                new VmDefinition.Nova(
                        label.apply("instance_name"),
                        label.apply("flavor_name"),
                        label.apply("user_name"),
                        label.apply("user_id"),
                        label.apply("project_name"),
                        label.apply("project_id")),
                0,
                Map.of(),
                0,
                List.of(),
                List.of(),
                List.of(),
                "");
    }
}
