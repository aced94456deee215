package io.virtdrift.source.history;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One VM's past readings, rebuilt from what Prometheus scraped from virtdrift or the usual libvirt exporter. */
public final class VmHistory {
    /** Scrapes jitter, and one that comes a little early must still be read. */
    private static final double LEAST_INTERVAL_RATIO = 0.8;

    /**
     * The latest that the VM's own agent had said, in milliseconds since 1970; 0 for nothing.
     *
     * @param anomalousAt when it last said that the episode which began at {@code anomalyStartedAt} went on
     */
    public record Said(long acceptedAt, long forgottenAt, long anomalyStartedAt, long anomalousAt) {}

    private final PastVm vm;
    private final String uuid;
    private final ScrapePages pages;
    private final HostFollower hosts;
    private final double leastStepSeconds;
    private final Set<DomainScrape.Key> movedCounters = new HashSet<>();
    private @Nullable DomainScrape latest;
    private boolean wasOff;
    private double cpuSeconds;
    private long throttledNanos = Unknown.VALUE;
    private Said said = new Said(0, 0, 0, 0);
    private @Nullable VmReading given;

    /** A model from before this history may have watched the VM on another host. */
    private VmInfo info = new VmInfo(0, VmInfo.MIGRATED, 0, Unknown.VALUE, Unknown.VALUE, (int) Unknown.VALUE);

    public VmHistory(PrometheusClient client, PastVm vm, Span span) {
        this.vm = vm;
        uuid = vm.definition().uuid().toString();
        pages = new ScrapePages(client, vm.matchers(), span);
        hosts = new HostFollower(vm.definition().name());
        leastStepSeconds = LEAST_INTERVAL_RATIO * span.sampleInterval().toMillis() / 1e3;
    }

    /**
     * Like the daemon, it reads the VM once per sample interval, and whenever its state changes. It leaves out the scrapes of a
     * VM that is shut off, as one is on the host that it has just migrated from. Null at the end.
     */
    public @Nullable Readings next() throws QueryException {
        for (DomainScrape scrape = pages.next(); scrape != null; scrape = pages.next()) {
            if ((vm.byUuid() && !scrape.uuid().equalsIgnoreCase(uuid)) || !hosts.follows(scrape)) {
                continue;
            }
            listen(scrape);
            VmReading reading = scrape.state() == VmInfo.SHUT_OFF ? null : read(scrape);
            wasOff = reading == null;
            if (reading != null && isNews(reading)) {
                given = reading;
                return Readings.ofVms(Moment.past(scrape.epochMillis()), List.of(reading));
            }
        }
        return null;
    }

    public double doneRatio() {
        return pages.doneRatio();
    }

    public Said said() {
        return said;
    }

    /** The scrape target of the latest reading. */
    public String instance() {
        return latest == null ? "" : latest.target().instance();
    }

    private void listen(DomainScrape scrape) {
        // Math.round takes a series that is absent for 0.
        ToLongFunction<ExporterMetric> millis = metric -> Math.round(1e3 * scrape.value(metric, ""));
        long startedAt = millis.applyAsLong(ExporterMetric.ANOMALY_STARTED_AT);
        said = new Said(
                Math.max(said.acceptedAt(), millis.applyAsLong(ExporterMetric.ACCEPTED_AT)),
                Math.max(said.forgottenAt(), millis.applyAsLong(ExporterMetric.FORGOTTEN_AT)),
                startedAt > 0 ? startedAt : said.anomalyStartedAt(),
                startedAt > 0 ? scrape.epochMillis() : said.anomalousAt());
    }

    /** Counters from another host, and CPU time that falls, are those of another QEMU process. */
    private VmReading read(DomainScrape scrape) {
        DomainScrape before = latest;
        boolean moved = before != null && !scrape.target().equals(before.target());
        double cpu = scrape.value(ExporterMetric.CPU_SECONDS, "");
        if (moved || (before != null && wasOff) || (cpu > 0 && cpu < cpuSeconds)) {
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
        latest = scrape;
        cpuSeconds = cpu > 0 ? cpu : cpuSeconds;
        scrape.dropFalseZeros(movedCounters);
        info = ScrapedReading.info(scrape, info);
        double throttled = scrape.value(ExporterMetric.THROTTLED_RATIO, "");
        if (before != null && throttled >= 0) {
            throttledNanos = Math.max(0, throttledNanos)
                    + Math.round(1e6
                            * throttled
                            * Math.max(1, info.vcpus())
                            * (scrape.epochMillis() - before.epochMillis()));
        }
        return ScrapedReading.of(scrape, vm.definition(), info, throttledNanos);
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
}
