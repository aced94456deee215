package io.virtdrift.source.live.host;

import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.HostReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.Unknown;
import io.virtdrift.source.live.kernel.BootTime;
import io.virtdrift.source.live.kernel.HugePages;
import io.virtdrift.support.Threads;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;
import oshi.hardware.CentralProcessor.TickType;
import oshi.hardware.GlobalMemory;
import oshi.hardware.HWDiskStore;
import oshi.hardware.HardwareAbstractionLayer;

/** Reads the host's CPU, memory and disks through OSHI, on a thread of its own because its first calls are slow. */
public final class HostSampler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HostSampler.class);
    private static final double SECONDS_BETWEEN_DISK_LISTS = 600;

    /** Requests to these are counted again on the disks below them, or never reach one. */
    private static final Pattern STACKED_DISK = Pattern.compile(".*\\b(dm-|md|loop|ram|zram|drbd|bcache|zd)\\d.*");

    private static final double SLACK_SECONDS = 10;

    private final Supplier<NetworkReading> uplinks;
    private final Supplier<Moment> clock;
    private final HugePages hugePages;

    /** Read once, because the kernel's figure moves when the wall clock is stepped. */
    private final long bootEpochMillis;

    private final double staleSeconds;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(Threads.named("host"));
    private volatile @Nullable HostReading latest;
    private @Nullable HardwareAbstractionLayer hardware;
    private List<HWDiskStore> disks = List.of();
    private @Nullable Moment disksListedAt;
    private volatile boolean failing;

    /** OSHI lists only network devices that have an address, and a hypervisor's bridged uplinks have none. */
    public HostSampler(Duration interval, Supplier<NetworkReading> uplinks, Path root, Supplier<Moment> clock) {
        this.clock = clock;
        hugePages = new HugePages(root);
        bootEpochMillis = BootTime.epochMillis(root);
        staleSeconds = 2 * interval.toSeconds() + SLACK_SECONDS;
        this.uplinks = uplinks;
        var unused = thread.scheduleWithFixedDelay(this::sample, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Null before the first reading, and while the last one is stale. */
    public @Nullable HostReading latest(Moment now) {
        HostReading reading = latest;
        return failing || reading == null || now.secondsSince(reading.at()) > staleSeconds ? null : reading;
    }

    public CollectorStatus status(Moment now) {
        HostReading reading = latest;
        return new CollectorStatus(
                "host",
                latest(now) != null,
                reading == null ? null : reading.at(),
                reading == null && !failing
                        ? ""
                        : "The host's own figures cannot be read. Check that /proc and /sys are mounted.");
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void sample() {
        try {
            if (hardware == null) {
                hardware = new SystemInfo().getHardware();
            }
            latest = read(hardware);
            failing = false;
        } catch (RuntimeException | LinkageError failure) {
            if (!failing) {
                LOG.warn(
                        "Cannot read the host's own figures ({}); check that /proc and /sys are mounted",
                        failure.toString());
            }
            failing = true;
        }
    }

    private HostReading read(HardwareAbstractionLayer from) {
        CentralProcessor processor = from.getProcessor();
        GlobalMemory memory = from.getMemory();
        List<DiskCounters> diskCounters = readDisks(from);
        long[] millis = processor.getSystemCpuLoadTicks();
        long total = Arrays.stream(millis).sum();
        if (total <= 0 || memory.getTotal() <= 0) {
            throw new IllegalStateException("OSHI gives zeros, which is how it reports a failure");
        }
        long steal = millis[TickType.STEAL.getIndex()];
        long busy = total - millis[TickType.IDLE.getIndex()] - millis[TickType.IOWAIT.getIndex()] - steal;
        // OSHI has no count of major faults for the host. Pages swapped in are the ones that hurt VMs.
        return new HostReading(
                clock.get(),
                bootEpochMillis,
                processor.getLogicalProcessorCount(),
                busy,
                steal,
                total,
                byPageSize(memory.getTotal(), memory.getAvailable(), hugePages.read()),
                memory.getVirtualMemory().getSwapPagesIn(),
                diskCounters,
                uplinks.get());
    }

    private List<DiskCounters> readDisks(HardwareAbstractionLayer from) {
        Moment now = clock.get();
        if (disksListedAt == null || now.secondsSince(disksListedAt) > SECONDS_BETWEEN_DISK_LISTS) {
            disksListedAt = now;
            disks = from.getDiskStores().stream()
                    .filter(disk -> !STACKED_DISK.matcher(disk.getName()).matches())
                    .toList();
        }
        // OSHI gives one busy time per disk, not one per direction.
        return disks.stream()
                .filter(HWDiskStore::updateAttributes)
                .map(disk -> new DiskCounters(
                        disk.getName(),
                        disk.getReadBytes(),
                        disk.getReads(),
                        disk.getTransferTime() * 1_000_000,
                        disk.getWriteBytes(),
                        disk.getWrites(),
                        0,
                        Unknown.VALUE,
                        Unknown.VALUE,
                        disk.getSize()))
                .toList();
    }

    /** The kernel's total includes huge pages, and its available figure does not. */
    static List<HostMemory> byPageSize(long totalBytes, long availableBytes, List<HostMemory> huge) {
        long ordinaryBytes =
                totalBytes - huge.stream().mapToLong(HostMemory::totalBytes).sum();
        return Stream.concat(
                        Stream.of(new HostMemory(HostMemory.ORDINARY, ordinaryBytes, availableBytes, Unknown.VALUE)),
                        huge.stream())
                .toList();
    }
}
