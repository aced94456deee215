package io.virtdrift.source.live.libvirt;

import static io.virtdrift.source.live.libvirt.NativeCalls.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.VmInfo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A domain on one connection. */
final class DomainHandle implements Monitor, AutoCloseable {
    private static final int MOST_BLOCK_PARAMETERS = 16;
    private static final int MEMORY_STATISTIC_BYTES = 16;

    /** By {@code virDomainMemoryStatTags}, under the names that the bulk call gives them. */
    private static final List<String> MEMORY_NAMES = Stream.of(
                    "swap_in",
                    "swap_out",
                    "major_fault",
                    "minor_fault",
                    "unused",
                    "available",
                    "current",
                    "rss",
                    "usable",
                    "last-update",
                    "disk_caches",
                    "hugetlb_pgalloc",
                    "hugetlb_pgfail")
            .map(name -> "balloon." + name)
            .toList();

    private final Pointer domain;
    private final boolean countersTouchStorage;

    DomainHandle(Pointer domain, boolean countersTouchStorage) {
        this.domain = domain;
        this.countersTouchStorage = countersTouchStorage;
    }

    @Override
    public VmInfo info(int state, int reason, int runId) throws CallFailure {
        ByteBuffer info = ByteBuffer.allocate(40).order(ByteOrder.nativeOrder());
        check(NativeCalls.virDomainGetInfo(domain, info.array()));
        return new VmInfo(
                state,
                reason,
                runId,
                info.getLong(8) * 1024,
                info.getLong(16) * 1024,
                Short.toUnsignedInt(info.getShort(24)));
    }

    @Override
    public String xml() throws CallFailure {
        Pointer text = NativeCalls.virDomainGetXMLDesc(domain, 0);
        if (text == null) {
            throw CallFailure.last();
        }
        try {
            return text.getString(0, "UTF-8");
        } finally {
            Native.free(Pointer.nativeValue(text));
        }
    }

    @Override
    public boolean busy() throws CallFailure {
        int[] control = new int[4];
        if (NativeCalls.virDomainGetControlInfo(domain, control, 0) < 0) {
            CallFailure failure = CallFailure.last();
            if (failure.code() != CallFailure.UNSUPPORTED) {
                throw failure;
            }
        }
        return control[0] != 0;
    }

    @Override
    public Parameters statistics(int groups) throws CallFailure {
        long[] records = new long[1];
        int count = check(NativeCalls.virDomainListGetStats(
                new long[] {Pointer.nativeValue(domain), 0}, groups, records, StatsRecord.NO_WAIT));
        List<StatsRecord> found = StatsRecord.takeAll(records[0], count);
        return found.isEmpty() ? new Parameters(Map.of()) : found.get(0).parameters();
    }

    @Override
    public boolean countersTouchStorage() {
        return countersTouchStorage;
    }

    @Override
    public Parameters diskStatistics(String target) throws CallFailure {
        byte[] parameters = new byte[MOST_BLOCK_PARAMETERS * Parameters.BYTES_EACH];
        int[] count = {MOST_BLOCK_PARAMETERS};
        check(NativeCalls.virDomainBlockStatsFlags(domain, (target + '\0').getBytes(UTF_8), parameters, count, 0));
        return Parameters.decode(parameters, count[0], address -> "");
    }

    @Override
    public Parameters memoryStatistics() throws CallFailure {
        ByteBuffer statistics = ByteBuffer.allocate(MEMORY_NAMES.size() * MEMORY_STATISTIC_BYTES)
                .order(ByteOrder.nativeOrder());
        int count = check(NativeCalls.virDomainMemoryStats(domain, statistics.array(), MEMORY_NAMES.size(), 0));
        Map<String, Object> values = new HashMap<>();
        for (int at = 0; at < count * MEMORY_STATISTIC_BYTES; at += MEMORY_STATISTIC_BYTES) {
            int tag = statistics.getInt(at);
            if (tag >= 0 && tag < MEMORY_NAMES.size()) {
                values.put(MEMORY_NAMES.get(tag), statistics.getLong(at + 8));
            }
        }
        return new Parameters(values);
    }

    @Override
    public JobReading job() throws CallFailure {
        long[] info = new long[12];
        check(NativeCalls.virDomainGetJobInfo(domain, info));
        int type = ByteBuffer.allocate(8)
                .order(ByteOrder.nativeOrder())
                .putLong(info[0])
                .getInt(0);
        IntFunction<JobReading.Progress> progress = at -> new JobReading.Progress(info[at], info[at + 1], info[at + 2]);
        return type == 0
                ? JobReading.NONE
                : new JobReading(type, info[1], info[2], progress.apply(3), progress.apply(6), progress.apply(9));
    }

    @Override
    public void close() {
        NativeCalls.virDomainFree(domain);
    }
}
