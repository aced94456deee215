package io.virtdrift.source.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.support.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One VM's past readings, rebuilt from what Prometheus scraped from virtdrift or the usual libvirt exporter. */
public final class VmHistory {
    /** Scrapes jitter, and one that comes a little early must still be read. */
    private static final double LEAST_INTERVAL_RATIO = 0.8;

    /**
     * What to read.
     *
     * @param vm libvirt's name for it, or else Nova's name or its UUID
     * @param instance the only scrape target to read from, or null for any
     */
    public record Request(String vm, @Nullable String instance, Instant start, Instant end) {}

    private final VmDefinition definition;
    private final ScrapePages pages;
    private final HostFollower hosts;
    private final double leastStepSeconds;
    private final Set<DomainScrape.Key> movedCounters = new HashSet<>();
    private DomainScrape.@Nullable Target target;
    private double cpuSeconds;
    private VmInfo info = new VmInfo(0, 0, 0, Unknown.VALUE, Unknown.VALUE, (int) Unknown.VALUE);
    private @Nullable VmReading given;

    /** Like the daemon, it reads the VM once per {@code sampleInterval}, and whenever its state changes. */
    public VmHistory(PrometheusClient client, Request request, Duration sampleInterval) throws QueryException {
        String onInstance =
                request.instance() == null ? "" : ",instance=" + PrometheusClient.quoted(request.instance());
        definition = find(client, request, onInstance);
        pages = new ScrapePages(
                client,
                "domain=" + PrometheusClient.quoted(definition.name()) + onInstance,
                request.start(),
                request.end());
        hosts = new HostFollower(definition.name());
        leastStepSeconds = LEAST_INTERVAL_RATIO * sampleInterval.toMillis() / 1e3;
    }

    /** Null at the end. */
    public @Nullable Readings next() throws QueryException {
        for (DomainScrape scrape = pages.next(); scrape != null; scrape = pages.next()) {
            VmReading reading = hosts.follows(scrape) ? read(scrape) : null;
            if (reading != null && isNews(reading)) {
                given = reading;
                return new Readings(
                        ScrapedReading.moment(scrape.epochMillis()),
                        true,
                        List.of(reading),
                        List.of(),
                        null,
                        null,
                        null,
                        List.of());
            }
        }
        return null;
    }

    public double doneRatio() {
        return pages.doneRatio();
    }

    /** Counters from another host, and CPU time that falls, are those of another QEMU process. */
    private VmReading read(DomainScrape scrape) {
        boolean moved = target != null && !scrape.target().equals(target);
        double cpu = scrape.value(ExporterMetric.CPU_SECONDS, "");
        boolean restarted = !moved && cpu > 0 && cpu < cpuSeconds;
        if (moved || restarted) {
            movedCounters.clear();
            cpuSeconds = 0;
            info = new VmInfo(
                    info.state(),
                    moved ? VmInfo.MIGRATED : 0,
                    info.runId() + 1,
                    info.maximumMemoryBytes(),
                    info.memoryBytes(),
                    info.vcpus());
        }
        target = scrape.target();
        cpuSeconds = cpu > 0 ? cpu : cpuSeconds;
        scrape.dropFalseZeros(movedCounters);
        info = ScrapedReading.info(scrape, info);
        return ScrapedReading.of(scrape, definition, info);
    }

    private boolean isNews(VmReading reading) {
        VmReading before = given;
        return before == null
                || !before.info().equals(reading.info())
                || before.silence() != reading.silence()
                || !Objects.equals(before.job(), reading.job())
                || Objects.requireNonNull(reading.qemu())
                                .at()
                                .secondsSince(
                                        Objects.requireNonNull(before.qemu()).at())
                        >= leastStepSeconds;
    }

    /** Without a series that names it, the VM is taken to be called as asked, and gets a UUID made from that name. */
    private static VmDefinition find(PrometheusClient client, Request request, String onInstance)
            throws QueryException {
        long seconds = Duration.between(request.start(), request.end()).toSeconds() + 1;
        String query = Stream.of("domain", "instance_name", "instance_id")
                .map(label -> "last_over_time(" + ExporterMetric.IDENTITY.seriesName() + "{" + label + "="
                        + PrometheusClient.quoted(request.vm()) + onInstance + "}[" + seconds + "s])")
                .collect(Collectors.joining(" or "));
        NavigableMap<String, Series> byDomain = new TreeMap<>();
        try {
            client.query(query, request.end()).forEach(series -> byDomain.put(series.label("domain"), series));
        } catch (QueryException refused) {
            if (!refused.tooLarge()) {
                throw refused;
            }
        }
        if (byDomain.size() > 1 && !byDomain.containsKey(request.vm())) {
            throw new BadInputException(byDomain.size() + " VMs are called \"" + request.vm() + "\" in Nova, such as "
                    + byDomain.firstKey() + " and " + byDomain.lastKey() + "; give --domain one of those names");
        }
        String domain = byDomain.size() == 1 ? byDomain.firstKey() : request.vm();
        Map<String, String> labels =
                byDomain.containsKey(domain) ? byDomain.get(domain).labels() : Map.of();
        String id = labels.getOrDefault("instance_id", "");
        return new VmDefinition(
                id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                        ? UUID.fromString(id)
                        : UUID.nameUUIDFromBytes(domain.getBytes(UTF_8)),
                domain,
                "",
                "",
                "",
                new VmDefinition.Nova(labels.getOrDefault("instance_name", ""), "", "", "", "", ""),
                0,
                Map.of(),
                0,
                List.of(),
                List.of(),
                List.of());
    }
}
