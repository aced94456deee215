package io.virtdrift.collect.prometheus;

import io.virtdrift.model.BadInputException;
import io.virtdrift.model.VmDefinition;
import io.virtdrift.model.VmInfo;
import io.virtdrift.model.VmReading;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One VM's past readings, rebuilt from what Prometheus scraped from virtdrift or the usual libvirt exporter. */
public final class VmHistory {
    /**
     * What to read.
     *
     * @param vm libvirt's name for it, or else Nova's name or its UUID
     * @param instance the only scrape target to read from, or null for any
     */
    public record Request(String vm, @Nullable String instance, Instant start, Instant end) {}

    /** {@code moved} is true for the first reading from another host, whose counters have nothing to do with the last. */
    public record Entry(VmReading reading, boolean moved) {}

    private final VmDefinition definition;
    private final ScrapePages pages;
    private final Whereabouts whereabouts;
    private final Set<DomainScrape.Key> movedCounters = new HashSet<>();
    private DomainScrape.@Nullable Target target;
    private double cpuSeconds;
    private VmInfo info = new VmInfo(0, 0, 0, 0, 0, 0);

    public VmHistory(PrometheusClient client, Request request) throws QueryException {
        String onInstance =
                request.instance() == null ? "" : ",instance=" + PrometheusClient.quoted(request.instance());
        String domain = domainOf(client, request, onInstance);
        definition = new VmDefinition(
                new UUID(0, 0),
                domain,
                "",
                "",
                "",
                VmDefinition.Nova.NONE,
                0,
                Map.of(),
                0,
                List.of(),
                List.of(),
                List.of());
        pages = new ScrapePages(
                client, "domain=" + PrometheusClient.quoted(domain) + onInstance, request.start(), request.end());
        whereabouts = new Whereabouts(domain);
    }

    /** Null at the end. */
    public @Nullable Entry next() throws QueryException {
        DomainScrape scrape = pages.next();
        while (scrape != null && !whereabouts.follows(scrape)) {
            scrape = pages.next();
        }
        if (scrape == null) {
            return null;
        }
        boolean moved = !scrape.target().equals(target);
        double cpu = scrape.value(ExporterMetric.CPU_SECONDS, "");
        boolean restarted = !moved && cpu > 0 && cpu < cpuSeconds;
        if (moved || restarted) {
            movedCounters.clear();
            cpuSeconds = 0;
        }
        target = scrape.target();

        cpuSeconds = cpu > 0 ? cpu : cpuSeconds;
        scrape.dropFalseZeros(movedCounters);
        VmReading reading = ScrapedReading.of(scrape, definition, info.runId() + (restarted ? 1 : 0), info);
        info = reading.info();
        return new Entry(reading, moved);
    }

    public double doneRatio() {
        return pages.doneRatio();
    }

    private static String domainOf(PrometheusClient client, Request request, String onInstance) throws QueryException {
        long seconds = Duration.between(request.start(), request.end()).toSeconds() + 1;
        String identities = Stream.of("domain", "instance_name", "instance_id")
                .map(label -> "last_over_time(" + ExporterMetric.IDENTITY.seriesName() + "{" + label + "="
                        + PrometheusClient.quoted(request.vm()) + onInstance + "}[" + seconds + "s])")
                .collect(Collectors.joining(" or "));
        List<String> domains;
        try {
            domains = client.query(identities, request.end()).stream()
                    .map(series -> series.label("domain"))
                    .distinct()
                    .sorted()
                    .toList();
        } catch (QueryException refused) {
            if (refused.tooLarge()) {
                return request.vm();
            }
            throw refused;
        }
        if (domains.isEmpty() || domains.contains(request.vm())) {
            return request.vm();
        }
        if (domains.size() > 1) {
            throw new BadInputException(domains.size() + " VMs are called \"" + request.vm() + "\" in Nova, such as "
                    + domains.get(0) + " and " + domains.get(1) + "; give --domain one of those names");
        }
        return domains.get(0);
    }
}
