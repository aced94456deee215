package io.virtdrift.source.history;

import static io.virtdrift.reading.Unknown.VALUE;
import static io.virtdrift.source.history.ExporterMetric.AVAILABLE_BYTES;
import static io.virtdrift.source.history.ExporterMetric.CPU_SECONDS;
import static io.virtdrift.source.history.ExporterMetric.GUEST_REPORTED_AT;
import static io.virtdrift.source.history.ExporterMetric.JOB_MEMORY_BYTES;
import static io.virtdrift.source.history.ExporterMetric.JOB_TYPE;
import static io.virtdrift.source.history.ExporterMetric.MAJOR_FAULTS;
import static io.virtdrift.source.history.ExporterMetric.MAXIMUM_MEMORY_BYTES;
import static io.virtdrift.source.history.ExporterMetric.MEMORY_BYTES;
import static io.virtdrift.source.history.ExporterMetric.READ_BYTES;
import static io.virtdrift.source.history.ExporterMetric.READ_REQUESTS;
import static io.virtdrift.source.history.ExporterMetric.READ_SECONDS;
import static io.virtdrift.source.history.ExporterMetric.RECEIVE_BYTES;
import static io.virtdrift.source.history.ExporterMetric.RECEIVE_DROPS;
import static io.virtdrift.source.history.ExporterMetric.RECEIVE_PACKETS;
import static io.virtdrift.source.history.ExporterMetric.SAMPLED_AT;
import static io.virtdrift.source.history.ExporterMetric.TIMED_OUT;
import static io.virtdrift.source.history.ExporterMetric.TRANSMIT_BYTES;
import static io.virtdrift.source.history.ExporterMetric.TRANSMIT_DROPS;
import static io.virtdrift.source.history.ExporterMetric.TRANSMIT_PACKETS;
import static io.virtdrift.source.history.ExporterMetric.USABLE_BYTES;
import static io.virtdrift.source.history.ExporterMetric.VCPUS;
import static io.virtdrift.source.history.ExporterMetric.VCPU_DELAY_SECONDS;
import static io.virtdrift.source.history.ExporterMetric.VCPU_SECONDS;
import static io.virtdrift.source.history.ExporterMetric.WRITE_BYTES;
import static io.virtdrift.source.history.ExporterMetric.WRITE_REQUESTS;
import static io.virtdrift.source.history.ExporterMetric.WRITE_SECONDS;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.Backend;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns a scrape back into the reading that it came from, as far as the features need it. */
final class ScrapedReading {
    /** The usual exporter repeats a guest's last memory report for ever. */
    private static final double STALE_GUEST_REPORT_SECONDS = 300;

    private final DomainScrape scrape;
    private final Moment at;

    private ScrapedReading(DomainScrape scrape) {
        this.scrape = scrape;
        at = Moment.past(scrape.epochMillis());
    }

    /** A size that the scrape lacks is taken from {@code before}, like the run and how it began. */
    static VmInfo info(DomainScrape scrape, VmInfo before) {
        ScrapedReading parts = new ScrapedReading(scrape);
        return new VmInfo(
                scrape.state(),
                before.reason(),
                before.runId(),
                parts.sizeOr(MAXIMUM_MEMORY_BYTES, before.maximumMemoryBytes()),
                parts.sizeOr(MEMORY_BYTES, before.memoryBytes()),
                (int) parts.sizeOr(VCPUS, before.vcpus()));
    }

    static VmReading of(DomainScrape scrape, VmDefinition definition, VmInfo info, long throttledNanos) {
        ScrapedReading parts = new ScrapedReading(scrape);
        // The exporter gives no reasons, and ours means something else in any other state.
        VmInfo shown = info.state() == VmInfo.RUNNING
                ? info
                : new VmInfo(
                        info.state(), 0, info.runId(), info.maximumMemoryBytes(), info.memoryBytes(), info.vcpus());
        return new VmReading(
                parts.withLimits(definition),
                shown,
                parts.cpu(throttledNanos),
                parts.network(),
                parts.qemu(),
                parts.job(),
                PressureReading.UNKNOWN,
                Affinity.ANYWHERE,
                new VmEvents(parts.count(ExporterMetric.REBOOTS), Map.of()),
                parts.count(TIMED_OUT) > 0 ? Silence.LIBVIRT : Silence.NONE);
    }

    private long sizeOr(ExporterMetric metric, long otherwise) {
        return count(metric) > 0 ? count(metric) : otherwise;
    }

    /** The series do not say which disks share a limit, so each is taken to have its own. */
    private VmDefinition withLimits(VmDefinition definition) {
        List<Limit> limits = new ArrayList<>();
        for (String limited : scrape.devicesWith(ExporterMetric.LIMIT)) {
            for (Limit.Kind kind : Limit.Kind.values()) {
                String suffix = DomainScrape.LIMIT_SEPARATOR + kind.label();
                if (limited.endsWith(suffix)) {
                    String device = limited.substring(0, limited.length() - suffix.length());
                    limits.add(new Limit(device, List.of(device), kind, count(ExporterMetric.LIMIT, limited), 0));
                }
            }
        }
        return definition.withDevices(
                scrape.devicesWith(READ_BYTES).stream()
                        .map(disk -> new VmDefinition.Disk(disk, "", "", "", "", "", "", "", "", "", Backend.UNKNOWN))
                        .toList(),
                limits);
    }

    private CpuReading cpu(long throttledNanos) {
        List<String> vcpus = scrape.devicesWith(VCPU_SECONDS);
        return new CpuReading(
                at,
                nanos(CPU_SECONDS, ""),
                throttledNanos,
                vcpus.stream()
                        .filter(vcpu -> vcpu.matches("\\d{1,9}"))
                        .map(vcpu -> new CpuReading.Vcpu(
                                Integer.parseInt(vcpu), 1, nanos(VCPU_SECONDS, vcpu), delayNanos(vcpu)))
                        .toList());
    }

    /** Any vCPU has waited a little, so zero means that libvirt could not tell. */
    private long delayNanos(String vcpu) {
        return nanos(VCPU_DELAY_SECONDS, vcpu) > 0 ? nanos(VCPU_DELAY_SECONDS, vcpu) : VALUE;
    }

    /** A guest that claims more than it has been given counts the pages in its balloon. */
    private long balloonedBytes() {
        return count(MEMORY_BYTES) > 0 && count(AVAILABLE_BYTES) > count(MEMORY_BYTES)
                ? Math.max(0, count(MAXIMUM_MEMORY_BYTES) - count(MEMORY_BYTES))
                : 0;
    }

    private NetworkReading network() {
        return new NetworkReading(
                at,
                scrape.devicesWith(RECEIVE_BYTES).stream()
                        .map(port -> new NetworkReading.Port(
                                port,
                                count(RECEIVE_BYTES, port),
                                count(RECEIVE_PACKETS, port),
                                VALUE,
                                count(RECEIVE_DROPS, port),
                                count(TRANSMIT_BYTES, port),
                                count(TRANSMIT_PACKETS, port),
                                VALUE,
                                count(TRANSMIT_DROPS, port)))
                        .toList());
    }

    private QemuReading qemu() {
        double sampledAt = scrape.value(SAMPLED_AT, "");
        List<DiskCounters> disks = scrape.devicesWith(READ_BYTES).stream()
                .map(disk -> new DiskCounters(
                        disk,
                        count(READ_BYTES, disk),
                        count(READ_REQUESTS, disk),
                        nanos(READ_SECONDS, disk),
                        count(WRITE_BYTES, disk),
                        count(WRITE_REQUESTS, disk),
                        nanos(WRITE_SECONDS, disk),
                        VALUE,
                        VALUE,
                        VALUE))
                .toList();
        return new QemuReading(
                sampledAt > 0 ? Moment.past(Math.round(sampledAt * 1e3)) : at, disks, memory(), List.of());
    }

    private MemoryReading memory() {
        long reportedAt = count(GUEST_REPORTED_AT);
        double ageSeconds = reportedAt > 0 ? Math.max(0, at.epochSeconds() - reportedAt) : Double.NaN;
        boolean stale = reportedAt == 0 || ageSeconds > STALE_GUEST_REPORT_SECONDS;
        // No running guest has exactly nothing usable: that too is a zero for "unknown".
        if (stale || count(AVAILABLE_BYTES) <= 0 || count(USABLE_BYTES) == 0) {
            return new MemoryReading(VALUE, VALUE, reportedAt, ageSeconds, MemoryReading.Guest.UNKNOWN);
        }
        return new MemoryReading(
                VALUE,
                VALUE,
                reportedAt,
                ageSeconds,
                new MemoryReading.Guest(
                        count(AVAILABLE_BYTES),
                        count(USABLE_BYTES),
                        VALUE,
                        VALUE,
                        VALUE,
                        VALUE,
                        count(MAJOR_FAULTS),
                        count(ExporterMetric.MINOR_FAULTS),
                        VALUE,
                        VALUE,
                        balloonedBytes()));
    }

    private JobReading job() {
        JobReading.Progress none = JobReading.Progress.NONE;
        return count(JOB_TYPE) <= 0
                ? JobReading.NONE
                : new JobReading(
                        (int) count(JOB_TYPE),
                        0,
                        0,
                        none,
                        new JobReading.Progress(count(JOB_MEMORY_BYTES), 0, 0),
                        none);
    }

    private long count(ExporterMetric metric) {
        return count(metric, "");
    }

    private long count(ExporterMetric metric, String device) {
        return whole(scrape.value(metric, device));
    }

    private long nanos(ExporterMetric metric, String device) {
        return whole(scrape.value(metric, device) * 1e9);
    }

    private static long whole(double value) {
        return value >= 0 && value < 0x1p63 ? Math.round(value) : VALUE;
    }
}
