package io.virtdrift.engine;

import io.virtdrift.model.Affinity;
import io.virtdrift.model.CpuReading;
import io.virtdrift.model.DiskCounters;
import io.virtdrift.model.JobReading;
import io.virtdrift.model.Limit;
import io.virtdrift.model.MemoryReading;
import io.virtdrift.model.Moment;
import io.virtdrift.model.NetworkReading;
import io.virtdrift.model.NetworkReading.Port;
import io.virtdrift.model.PressureReading;
import io.virtdrift.model.QemuReading;
import io.virtdrift.model.Silence;
import io.virtdrift.model.VmDefinition;
import io.virtdrift.model.VmEvents;
import io.virtdrift.model.VmInfo;
import io.virtdrift.model.VmReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A VM whose counters a test moves by hand, on a stepped clock. */
final class ScriptedVm {
    static final int STEP_SECONDS = 15;

    final UUID uuid = new UUID(7, 7);
    String name = "web";
    VmInfo info = new VmInfo(VmInfo.RUNNING, 1, 1, 1L << 30, 1L << 30, 1);
    JobReading job = JobReading.NONE;
    boolean timedOut;
    double usage = 0.2;
    long runNanos;
    long writeBytes;
    long packets;
    long startedEpochMillis = 1_700_000_000_000L;
    final List<DiskCounters> moreDisks = new ArrayList<>();
    List<Limit> limits = List.of();
    List<Port> slowPorts = List.of();
    Moment now = new Moment(0, 1_800_000_000_000L);

    VmReading next() {
        now = now.plusSeconds(STEP_SECONDS);
        runNanos += Math.round(usage * STEP_SECONDS * 1e9);
        writeBytes += 100_000 * STEP_SECONDS;
        packets += 500 * STEP_SECONDS;
        List<DiskCounters> disks = new ArrayList<>(moreDisks);
        disks.add(new DiskCounters("vda", 0, 0, 0, writeBytes, writeBytes / 10_000, writeBytes * 200, 0, 0, 1L << 33));
        return new VmReading(
                new VmDefinition(
                        uuid,
                        name,
                        "hvm",
                        "x86_64",
                        "pc",
                        VmDefinition.Nova.NONE,
                        1,
                        Map.of(),
                        0,
                        List.of(),
                        List.of(),
                        limits),
                info,
                new CpuReading(now, runNanos, 0, List.of(new CpuReading.Vcpu(0, 1, runNanos, 0)), startedEpochMillis),
                new NetworkReading(now, List.of(new Port("tap", packets * 100, packets, 0, 0, 0, 0, 0, 0))),
                new QemuReading(now, disks, MemoryReading.UNKNOWN, slowPorts),
                job,
                PressureReading.UNKNOWN,
                Affinity.ANYWHERE,
                VmEvents.NONE,
                timedOut ? Silence.QEMU : Silence.NONE);
    }
}
