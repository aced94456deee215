package io.virtdrift.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.Cause;
import io.virtdrift.detect.Harm;
import io.virtdrift.detect.MapView;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.incident.Blame;
import io.virtdrift.incident.VmConditions;
import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.Backend;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Departure;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Hints;
import io.virtdrift.report.History;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.report.Report;
import io.virtdrift.report.Suspect;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.sample.Watch;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reports that are built by hand, for testing what shows them. */
public final class Reports {
    /** 2025-06-15 15:06:40 UTC. */
    public static final Moment NOW = new Moment(1_000_000_000_000L, 1_750_000_000_000L);

    public static final BurstState CALM = new BurstState(1.25, 0.0125, false, 2, 37, 100, 98.5);
    public static final BurstState BURSTING = new BurstState(840, 0.5, true, 3, 61, 9200, 98.5);
    public static final Assessment QUIET = assessment(0.75, false, Double.NaN);
    public static final Assessment SLOW_DISK = assessment(9, true, Double.NaN);

    private static final long GIB = 1L << 30;
    private static final int MAP_SIDE = 8;

    private Reports() {}

    /** The threshold is 3, and the leading cause is "disk latency 31 ms, usually 1.5 ms". */
    public static Assessment assessment(double score, boolean anomalous, double secondsUntilMemoryFull) {
        List<Cause> causes = List.of(
                new Cause("disk_latency_seconds", 0.031, 0.0015, 0.625),
                new Cause("cpu_usage_ratio", 0.5, 0.25, 0.25),
                new Cause("network_packets_per_second", 100, 98.5, 0.125),
                new Cause("memory_used_ratio", Double.NaN, Double.NaN, 0));
        return new Assessment(true, 1, score, 3, anomalous, false, Harm.NONE, causes, secondsUntilMemoryFull, 5760, 27);
    }

    /** An hour of quiet samples, of which the last twenty are {@code latest}. */
    public static Findings findings(Assessment latest) {
        History history = History.EMPTY;
        for (int age = History.CAPACITY - 1; age >= 0; age--) {
            Assessment then = age < 20 ? latest : QUIET;
            history = history.plus(
                    NOW.epochMillis() / 1000 - 15L * age,
                    then.score(),
                    then.threshold(),
                    then.anomalous(),
                    age / 4 == 25,
                    then.neuron());
        }
        float[] visits = new float[MAP_SIDE * MAP_SIDE];
        visits[QUIET.neuron()] = 1;
        Episode ongoing = latest.anomalous()
                ? episode(
                        identity("host"),
                        NOW.epochMillis() - 300_000,
                        NOW.epochMillis(),
                        Episode.Outcome.ONGOING,
                        latest)
                : null;
        return new Findings(latest, history, new MapView(MAP_SIDE, visits), ongoing, 4, 1);
    }

    public static Identity identity(String name) {
        return new Identity(UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), name, name);
    }

    public static Episode episode(
            Identity machine, long startMillis, long endMillis, Episode.Outcome outcome, Assessment worst) {
        return new Episode(
                Episode.idOf(machine.uuid(), startMillis),
                machine,
                startMillis,
                endMillis,
                outcome,
                Episode.Peak.of(worst),
                List.of(new Suspect(identity("hog"), 0.75, 1, 0.125)),
                History.EMPTY.plus(startMillis / 1000, worst.score(), worst.threshold(), true, false, 3));
    }

    public static Report withEpisodes(Report report, List<Episode> episodes, Departure... departed) {
        return new Report(
                report.at(),
                report.agent(),
                report.libvirtUp(),
                report.vms(),
                report.pools(),
                report.host(),
                report.hints(),
                report.collectors(),
                episodes,
                List.of(departed));
    }

    public static Vm vm(String name) {
        return new Vm(name);
    }

    public static Report of(Vm... vms) {
        return at(NOW, Stream.of(vms).map(Vm::build).toList());
    }

    public static Report at(Moment at, List<VmReport> vms) {
        return new Report(
                at,
                new AgentStatus(
                        "1.2.3",
                        "compute-7",
                        false,
                        NOW.plusSeconds(-86_400),
                        15,
                        900,
                        AgentStatus.State.SOUND,
                        false,
                        12.5,
                        false),
                true,
                vms,
                List.of(new PoolReading(
                        "default", 2, 500 * GIB, 200 * GIB, 300 * GIB, 300 * GIB, false, true, at.plusSeconds(-7))),
                new HostReport(
                        32,
                        0.5,
                        0.625,
                        List.of(
                                new HostMemory(HostMemory.ORDINARY, 64 * GIB, 24 * GIB, 30 * GIB),
                                new HostMemory(GIB, 128 * GIB, 32 * GIB, 96 * GIB)),
                        Vm.QUIET_FINDINGS,
                        CALM,
                        Condition.NONE),
                new Hints(9, 3, CALM, false, new Hints.Fleet(true, 16, 12, 0.5, 0.125), 0.875, null, 4),
                List.of(new CollectorStatus(CollectorStatus.DOMAINS, true, at.plusSeconds(-3), "")),
                vms.stream()
                        .flatMap(vm -> vm.findings().ongoing().stream()
                                .map(one -> episode(
                                        Identity.of(vm.reading().definition()),
                                        one.startEpochMillis(),
                                        one.endEpochMillis(),
                                        one.outcome(),
                                        vm.findings().assessment())))
                        .toList(),
                List.of());
    }

    public static Report withHost(Report report, boolean libvirtUp, HostReport host) {
        return new Report(
                report.at(),
                report.agent(),
                libvirtUp,
                report.vms(),
                report.pools(),
                host,
                report.hints(),
                report.collectors(),
                report.episodes(),
                List.of());
    }

    public static Report simulated(Report report) {
        AgentStatus agent =
                new AgentStatus("1.2.3", "demo", true, NOW, 15, 900, AgentStatus.State.SOUND, false, 0, false);
        return new Report(
                report.at(),
                agent,
                true,
                report.vms(),
                report.pools(),
                report.host(),
                report.hints(),
                report.collectors(),
                report.episodes(),
                List.of());
    }

    /** A running, quiet VM in which every figure is known and no two counters are equal, until a test changes a field. */
    public static final class Vm {
        private static final Findings QUIET_FINDINGS = findings(QUIET);

        public final String name;
        public VmDefinition.Nova nova = VmDefinition.Nova.NONE;
        public List<VmDefinition.Disk> disks = List.of(new VmDefinition.Disk(
                "vda",
                "file",
                "virtio",
                "qemu",
                "qcow2",
                "none",
                "unmap",
                "/var/lib/libvirt/images/root.qcow2",
                "",
                "S1",
                new Backend("nfs", "filer:/images", false)));
        public VmInfo info = new VmInfo(VmInfo.RUNNING, 1, 7, 4 * GIB, 3 * GIB, 2);
        public CpuReading cpu = new CpuReading(
                NOW,
                123_456_789_012L,
                0,
                List.of(
                        new CpuReading.Vcpu(0, 1, 60_000_000_001L, 1_500_000_000L),
                        new CpuReading.Vcpu(2, 1, 50_000_000_000L, 250_000_000L)));
        public NetworkReading network = new NetworkReading(
                NOW, List.of(new NetworkReading.Port("vnet0", 101, 102, 103, 104, 105, 106, 107, 108)));
        public QemuReading qemu = new QemuReading(
                NOW.plusSeconds(-4),
                List.of(new DiskCounters(
                        "vda", 201, 202, 203_000_000, 204, 205, 206_000_000, 207, 208_000_000, 20 * GIB)),
                new MemoryReading(
                        3 * GIB,
                        2 * GIB,
                        1_749_999_995,
                        2,
                        new MemoryReading.Guest(4000, 1000, 303, 304, 305, 306, 307, 308, 309, 310, 0)),
                List.of());
        public JobReading job = JobReading.NONE;
        public PressureReading pressure = new PressureReading(1_500_000, 250_000, 42);
        public boolean timedOut;
        public Origin origin = Origin.NONE;
        public VmRule rule = VmRule.DEFAULT;
        public Marks marks = Marks.NONE;
        public Watch watch = Watch.SCORED;
        public Findings findings = QUIET_FINDINGS;
        public CpuShare share = new CpuShare(0.5, 0.015625, 0);
        public BurstState burst = CALM;
        public double weightRatio = 1;
        public double suspectRatio;
        public List<Suspect> suspects = List.of();

        private Vm(String name) {
            this.name = name;
        }

        public Vm with(Consumer<Vm> change) {
            change.accept(this);
            return this;
        }

        public Vm assessed(Assessment latest) {
            return with(vm -> findings = findings(latest));
        }

        public Vm inactive() {
            info = new VmInfo(VmInfo.SHUT_OFF, 1, -1, 4 * GIB, 4 * GIB, 2);
            watch = Watch.INACTIVE;
            cpu = null;
            network = null;
            qemu = null;
            job = null;
            share = CpuShare.UNKNOWN;
            return this;
        }

        public UUID uuid() {
            return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
        }

        public VmReport build() {
            VmDefinition.Nic nic =
                    new VmDefinition.Nic("vnet0", "bridge", "br0", "52:54:00:12:34:56", "virtio", "1500");
            Limit limit = new Limit("vda", List.of("vda"), Limit.Kind.TOTAL_REQUESTS, 500, 0);
            VmDefinition definition = new VmDefinition(
                    uuid(),
                    name,
                    "hvm",
                    "x86_64",
                    "pc-q35-7.2",
                    nova,
                    4,
                    Map.of(),
                    10,
                    disks,
                    List.of(nic),
                    List.of(limit),
                    "");
            VmReading reading = new VmReading(
                    definition,
                    info,
                    cpu,
                    network,
                    qemu,
                    job,
                    pressure,
                    Affinity.ANYWHERE,
                    VmEvents.NONE,
                    timedOut ? Silence.QEMU : Silence.NONE);
            VmReport report = new VmReport(
                    reading,
                    rule,
                    marks,
                    watch,
                    findings,
                    origin,
                    share,
                    List.of(new Limit.Use(limit, 0.25)),
                    burst,
                    weightRatio,
                    suspectRatio,
                    suspects,
                    Condition.NONE);
            return report.with(new VmConditions(false).decide(report, Blame.NOBODY, NOW));
        }
    }
}
