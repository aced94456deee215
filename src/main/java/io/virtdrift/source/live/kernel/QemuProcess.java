package io.virtdrift.source.live.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.Unknown;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One QEMU, as the kernel shows it to any user. Its files stay open, which is cheap and cannot mistake a reused PID. */
public final class QemuProcess implements AutoCloseable {
    private static final Pattern VCPU_THREAD = Pattern.compile("CPU (\\d{1,5})/\\w+\\s*");
    private static final int VCPU_RUNNING = 1;

    /** USER_HZ is 100 on every architecture that KVM runs on. */
    private static final long NANOS_PER_TICK = 10_000_000;

    /** In a thread's {@code stat}, after its name. */
    private static final int FIELDS_BEFORE_PROCESSOR = 36;

    private final Path dir;
    private final Fields fields;
    private final Cgroups cgroups;
    private final FileChannel stat;
    private final Throttling throttling;
    private final KeptFiles kept;
    private final long startedEpochMillis;
    private final List<Path> ioThreads = new ArrayList<>();
    private final List<VcpuThread> vcpus = new ArrayList<>();
    private @Nullable Path pressureGroup;
    private char state = '?';
    private long threads;
    private long threadsAtScan = Unknown.VALUE;

    private record VcpuThread(int index, Path dir, FileChannel schedstat) {}

    QemuProcess(Path dir, Fields fields, Cgroups cgroups, long bootEpochMillis) throws IOException {
        this.dir = dir;
        this.fields = fields;
        this.cgroups = cgroups;
        try (FileChannel once = FileChannel.open(dir.resolve("stat"))) {
            long ticksAfterBoot =
                    fields.readRecord(once).afterLast(')').skip(19).number();
            startedEpochMillis = Unknown.is(ticksAfterBoot) || Unknown.is(bootEpochMillis)
                    ? Unknown.VALUE
                    : bootEpochMillis + ticksAfterBoot * (NANOS_PER_TICK / 1_000_000);
        }
        stat = FileChannel.open(dir.resolve("stat"));
        throttling = new Throttling(fields);
        kept = new KeptFiles(fields);
    }

    /** Null once the process has ended. */
    public @Nullable CpuReading read(Moment now) {
        long ticks;
        try {
            state = fields.readRecord(stat).afterLast(')').letter();
            ticks = Unknown.sum(fields.skip(10).number(), fields.number());
            threads = fields.skip(4).number();
        } catch (IOException ended) {
            return null;
        }
        if (state == 'Z' || state == 'X') {
            return null;
        }
        List<CpuReading.Vcpu> counters = new ArrayList<>(vcpus.size());
        for (VcpuThread vcpu : vcpus) {
            try {
                fields.readRecord(vcpu.schedstat());
                long runNanos = fields.number();
                // A kernel that keeps no such figures writes zeros.
                if (runNanos != 0) {
                    counters.add(new CpuReading.Vcpu(vcpu.index(), VCPU_RUNNING, runNanos, fields.number()));
                }
            } catch (IOException unplugged) {
                threadsAtScan = Unknown.VALUE;
            }
        }
        return new CpuReading(
                now,
                Unknown.is(ticks) ? Unknown.VALUE : ticks * NANOS_PER_TICK,
                throttling.nanos(),
                counters,
                startedEpochMillis);
    }

    /** Whether, at the last reading, its main thread was stopped or waiting for a device. Its monitor would not answer. */
    public boolean blocked() {
        return state == 'T' || state == 't' || state == 'D';
    }

    /** Whether threads have come or gone, which may be vCPUs. */
    public boolean threadsChanged() {
        return threads != threadsAtScan;
    }

    /** Finds its vCPU threads, and returns how many there are. */
    public int findVcpus() {
        closeThreads();
        threadsAtScan = 0;
        try (DirectoryStream<Path> tasks = Files.newDirectoryStream(dir.resolve("task"))) {
            for (Path task : tasks) {
                threadsAtScan++;
                addThread(task);
            }
        } catch (IOException | DirectoryIteratorException ended) {
            closeThreads();
        }
        vcpus.sort(Comparator.comparingInt(VcpuThread::index));
        return vcpus.size();
    }

    /** Finds the control groups of the vCPUs found so far. */
    public void findCgroups(boolean hasQuota) {
        throttling.follow(
                vcpus.stream()
                        .flatMap(vcpu -> cgroups.cpuGroupsOf(vcpu.dir()).stream())
                        .collect(Collectors.toSet()),
                hasQuota);
        pressureGroup = cgroups.pressureGroupOf(dir).orElse(null);
    }

    /** The kernel's view takes in libvirt's pins, taskset, cpusets and numad alike. Empty if it is out of reach. */
    public Optional<Affinity> affinity() {
        BitSet allowed = new BitSet();
        List<Integer> last = new ArrayList<>(vcpus.size());
        for (VcpuThread vcpu : vcpus) {
            allowed.or(CpuList.parse(fields.wordIn(vcpu.dir().resolve("status"), "Cpus_allowed_list:")));
            try (FileChannel thread = FileChannel.open(vcpu.dir().resolve("stat"))) {
                long cpu = fields.readRecord(thread)
                        .afterLast(')')
                        .skip(FIELDS_BEFORE_PROCESSOR)
                        .number();
                if (!Unknown.is(cpu)) {
                    last.add((int) cpu);
                }
            } catch (IOException unplugged) {
                // The other vCPUs still count.
            }
        }
        return allowed.isEmpty()
                ? Optional.empty()
                : Optional.of(new Affinity(CpuList.toSet(allowed), List.copyOf(last)));
    }

    /** The run time of its main loop and its I/O threads, one of which handles each disk request. */
    public long ioThreadNanos() {
        long nanos = ioThreads.isEmpty() ? Unknown.VALUE : 0;
        for (Path schedstat : ioThreads) {
            nanos = Unknown.sum(nanos, kept.numberIn(schedstat, ""));
        }
        return nanos;
    }

    public PressureReading pressure() {
        Path group = pressureGroup;
        if (group == null) {
            return PressureReading.UNKNOWN;
        }
        // The first total is that of the line "some".
        ToLongFunction<String> micros = resource -> kept.numberIn(group.resolve(resource + ".pressure"), "total=");
        return new PressureReading(micros.applyAsLong("cpu"), micros.applyAsLong("memory"), micros.applyAsLong("io"));
    }

    public long rssBytes() {
        long kibibytes = kept.numberIn(dir.resolve("status"), "VmRSS:");
        return Unknown.is(kibibytes) ? Unknown.VALUE : kibibytes * 1024;
    }

    @Override
    public void close() {
        Fields.closeQuietly(stat);
        closeThreads();
        throttling.close();
    }

    private void addThread(Path task) {
        try {
            String comm = Files.readString(task.resolve("comm"), ISO_8859_1);
            if (task.getFileName().equals(dir.getFileName())
                    || (comm.startsWith("IO ") && !comm.startsWith("IO mon_"))) {
                ioThreads.add(task.resolve("schedstat"));
            }
            Matcher name = VCPU_THREAD.matcher(comm);
            if (name.matches() && vcpus.stream().noneMatch(vcpu -> vcpu.index() == Integer.parseInt(name.group(1)))) {
                vcpus.add(new VcpuThread(
                        Integer.parseInt(name.group(1)), task, FileChannel.open(task.resolve("schedstat"))));
            }
        } catch (IOException ended) {
            // Worker threads come and go; and without schedstat, libvirt supplies the vCPUs.
        }
    }

    private void closeThreads() {
        vcpus.forEach(vcpu -> Fields.closeQuietly(vcpu.schedstat()));
        vcpus.clear();
        ioThreads.clear();
        kept.closeAll();
    }
}
