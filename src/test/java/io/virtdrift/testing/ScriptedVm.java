package io.virtdrift.testing;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.Backend;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.Crash;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.NetworkReading.Port;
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
import java.util.UUID;

/** A VM whose counters a test moves by hand, on a stepped clock. */
public final class ScriptedVm {
    public static final int STEP_SECONDS = 15;
    private static final VmDefinition.Disk DISK = new VmDefinition.Disk(
            "vda", "network", "virtio", "qemu", "raw", "", "", "", "rbd", "", new Backend("ceph", "volumes", false));

    public UUID uuid = new UUID(7, 7);
    public String name = "web";
    public VmInfo info = new VmInfo(VmInfo.RUNNING, 1, 1, 1L << 30, 1L << 30, 1);
    public JobReading job = JobReading.NONE;
    public boolean timedOut;
    public double usage = 0.2;
    public long runNanos;
    public long writeBytes;
    public long packets;
    public long startedEpochMillis = 1_700_000_000_000L;
    public final List<DiskCounters> moreDisks = new ArrayList<>();
    public List<Limit> limits = List.of();
    public List<Port> slowPorts = List.of();
    public double stealRatio;
    public long delayNanos;
    public long reboots;
    public boolean busy = true;
    public double load = 1;
    public int answersPerPacket;
    public long writeRequests;
    public boolean reporting = true;
    public boolean polled = true;
    public double latencySeconds = 0.002;
    public long writeNanos;
    public VmDefinition.Nova nova = VmDefinition.Nova.NONE;
    public Map<String, VmEvents.DiskErrors> diskErrors = Map.of();
    public Crash crash;
    private long reportedEpochMillis;
    public long guestFaults;
    public long usedBytes = 200 << 20;
    public Moment now = new Moment(0, 1_800_000_000_000L);

    public VmReading next() {
        now = now.plusSeconds(STEP_SECONDS);
        runNanos += Math.round(usage * STEP_SECONDS * 1e9);
        delayNanos += Math.round(stealRatio * STEP_SECONDS * 1e9);
        guestFaults += 100;
        if (busy) {
            long requests = Math.round(10 * STEP_SECONDS * load);
            writeRequests += requests;
            writeBytes += 10_000 * requests;
            writeNanos += Math.round(requests * latencySeconds * 1e9);
            packets += 50 * requests;
        }
        reportedEpochMillis = reporting ? now.epochMillis() : reportedEpochMillis;
        List<DiskCounters> disks = new ArrayList<>(moreDisks);
        disks.add(new DiskCounters("vda", 0, 0, 0, writeBytes, writeRequests, writeNanos, 0, 0, 1L << 33));
        return new VmReading(
                new VmDefinition(
                        uuid, name, "hvm", "x86_64", "pc", nova, 1, Map.of(), 0, List.of(DISK), List.of(), limits, ""),
                info,
                new CpuReading(
                        now, runNanos, 0, List.of(new CpuReading.Vcpu(0, 1, runNanos, delayNanos)), startedEpochMillis),
                new NetworkReading(
                        now,
                        List.of(new Port(
                                "tap",
                                packets * 100,
                                packets,
                                0,
                                0,
                                answersPerPacket * packets * 100,
                                answersPerPacket * packets,
                                0,
                                0))),
                new QemuReading(now, disks, memory(), slowPorts),
                job,
                PressureReading.UNKNOWN,
                Affinity.ANYWHERE,
                new VmEvents(reboots, diskErrors, crash, false),
                timedOut ? Silence.QEMU : Silence.NONE);
    }

    private MemoryReading memory() {
        long size = info.memoryBytes();
        double ageSeconds = (now.epochMillis() - reportedEpochMillis) / 1e3;
        return new MemoryReading(
                size,
                -1,
                reportedEpochMillis / 1000,
                polled ? ageSeconds : Double.NaN,
                // The collector withdraws a report after three missed polls.
                !polled || ageSeconds > 35
                        ? MemoryReading.Guest.UNKNOWN
                        : new MemoryReading.Guest(size, size - usedBytes, -1, -1, -1, -1, 0, guestFaults, -1, -1, 0));
    }
}
