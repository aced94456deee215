package io.virtdrift.source.live.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading.Port;
import io.virtdrift.reading.PressureReading;
import io.virtdrift.reading.Unknown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.*;
import org.junit.jupiter.api.Test;

/** Kernel files in the layouts of hosts that the tests cannot be run on. */
final class KernelFilesTest {
    private static final UUID VM = UUID.fromString("6f1c2a52-7d0e-4c53-9d55-0b8f5e2d1a01");
    private static final Moment NOW = new Moment(0, 0);
    private static final String SCOPE = "machine.slice/machine-qemu\\x2d7\\x2dweb.scope";
    private static final String HEADER =
            "Inter-|   Receive   |  Transmit\n face |bytes    packets errs drop fifo frame compressed multicast|bytes\n";

    private final Path root;

    KernelFilesTest() throws IOException {
        root = Files.createTempDirectory(Path.of("target"), "kernel");
        write("run/libvirt/qemu/a &quot;b&quot;.pid", "42");
        write("proc/42/cmdline", "qemu-kvm\0-name\0guest=web\0-uuid\0" + VM + "\0-S\0");
        write("proc/42/stat", "42 (qemu) R) x) S 1 41 41 0 -1 138412416 1 0 0 0 250 50 0 0 20 0 3 0 999\n");
        write("proc/stat", "cpu 1 2 3\nintr" + " 0".repeat(9000) + "\nbtime 1000\n");
        write("proc/42/status", "Name:\tqemu\nVmRSS:\t    2048 kB\n");
        write("proc/42/task/42/comm", "qemu-kvm\n");
        for (int vcpu : new int[] {0, 2}) {
            write("proc/42/task/5" + vcpu + "/comm", "CPU " + vcpu + "/KVM\n");
            write("proc/42/task/5" + vcpu + "/schedstat", "100" + vcpu + " 20" + vcpu + " 7\n");
        }
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text, ISO_8859_1);
    }

    private QemuProcess open(boolean hasQuota) {
        QemuProcess process = new QemuProcesses(root).open(Set.of(VM)).get(VM);
        process.findVcpus();
        process.findCgroups(hasQuota);
        return process;
    }

    @Test
    void aProcessIsFoundByUuidAndReadWhateverItIsCalled() {
        try (QemuProcess process = open(false)) {
            assertThat(process.read(NOW))
                    .isEqualTo(new CpuReading(
                            NOW,
                            3_000_000_000L,
                            0,
                            List.of(new CpuReading.Vcpu(0, 1, 1000, 200), new CpuReading.Vcpu(2, 1, 1002, 202)),
                            1_009_990));
            assertThat(process.blocked()).isFalse();
            assertThat(process.threadsChanged()).isFalse();
            assertThat(process.rssBytes()).isEqualTo(2 << 20);
        }
        assertThat(new QemuProcesses(root).open(Set.of(new UUID(1, 1)))).isEmpty();
    }

    @Test
    void cgroupV2GivesThrottlingAtEveryLevelAndPressure() throws IOException {
        write(
                "proc/self/mountinfo",
                "33 24 0:28 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n");
        write("proc/42/cgroup", "0::/" + SCOPE + "/libvirt/emulator\n");
        write("proc/42/task/50/cgroup", "0::/" + SCOPE + "/libvirt/vcpu0\n");
        write("proc/42/task/52/cgroup", "0::/" + SCOPE + "/libvirt/vcpu2\n");
        write(
                "sys/fs/cgroup/" + SCOPE + "/cpu.stat",
                "usage_usec 9\nnr_periods 4\nnr_throttled 2\nthrottled_usec 30\n");
        write(
                "sys/fs/cgroup/" + SCOPE + "/libvirt/vcpu0/cpu.stat",
                "usage_usec 9\nnr_periods 4\nnr_throttled 2\nthrottled_usec 5\n");
        write(
                "sys/fs/cgroup/" + SCOPE + "/cpu.pressure",
                "some avg10=0.00 avg60=0.00 avg300=0.00 total=77\nfull avg10=0.00 avg60=0.00 avg300=0.00 total=11\n");
        try (QemuProcess process = open(false)) {
            assertThat(process.read(NOW).throttledNanos()).isEqualTo(35_000);
            assertThat(process.pressure()).isEqualTo(new PressureReading(77, -1, -1));
            write("sys/fs/cgroup/" + SCOPE + "/cpu.pressure", "some total=100\n");
            write("sys/fs/cgroup/" + SCOPE + "/io.pressure", "some total=3\n");
            assertThat(process.pressure()).isEqualTo(new PressureReading(100, -1, 3));
        }
    }

    @Test
    void cgroupV1GivesThemToo() throws IOException {
        String group = "machine/qemu-7-web.libvirt-qemu";
        write("proc/self/mountinfo", "35 24 0:30 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
        write("proc/42/cgroup", "4:cpu,cpuacct:/" + group + "/emulator\n");
        write("proc/42/task/50/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/" + group + "/vcpu0\n");
        write(
                "sys/fs/cgroup/cpu,cpuacct/" + group + "/vcpu0/cpu.stat",
                "nr_periods 4\nnr_throttled 2\nthrottled_time 900\n");
        write("sys/fs/cgroup/cpu,cpuacct/" + group + "/cpu.pressure", "some avg10=0.00 total=5\n");
        try (QemuProcess process = open(true)) {
            assertThat(process.read(NOW).throttledNanos()).isEqualTo(900);
            assertThat(process.pressure().cpuMicros()).isEqualTo(5);
        }
    }

    @Test
    void aSharedGroupSaysNothingOfOneVm() throws IOException {
        write("proc/self/mountinfo", "33 24 0:28 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n");
        write("proc/42/cgroup", "0::/system.slice/libvirtd.service\n");
        write("sys/fs/cgroup/system.slice/libvirtd.service/cpu.pressure", "some total=77\n");
        try (QemuProcess process = open(true)) {
            assertThat(process.pressure()).isEqualTo(PressureReading.UNKNOWN);
            assertThat(process.read(NOW).throttledNanos())
                    .as("a quota that cannot be seen")
                    .isEqualTo(Unknown.VALUE);
        }
    }

    @Test
    void networkDevicesAreReadUpToALimit() throws IOException {
        String counters = ":12345678901 2 3 4 0 0 0 0 5 6 7 8 0 0 0 0\n";
        write(
                "proc/net/dev",
                HEADER
                        + IntStream.range(0, 10_000)
                                .mapToObj(tap -> "  tap" + tap + counters)
                                .collect(Collectors.joining()));
        assertThat(new NetworkDevices(root).read())
                .hasSize(10_000)
                .containsEntry("tap9999", new Port("tap9999", 12_345_678_901L, 2, 3, 4, 5, 6, 7, 8));
        write("proc/net/dev", HEADER + ("tap" + counters).repeat(Fields.MOST_BYTES / 40));
        assertThat(new NetworkDevices(root).read()).isEmpty();
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.strings()
                .withChars("0123456789999999   \n:()-STZ\t\0é")
                .ofMaxLength(200);
    }

    @Property(seed = "6", tries = 300)
    void anyTextGivesCountersOrUnknowns(@ForAll("noise") String text) throws IOException {
        for (String file : List.of(
                "proc/net/dev",
                "proc/42/stat",
                "proc/42/task/50/schedstat",
                "proc/42/cgroup",
                "proc/self/mountinfo",
                "run/libvirt/qemu/other.pid")) {
            write(file, text);
        }
        assertThat(new NetworkDevices(root).read().values())
                .allMatch(port -> port.receiveBytes() >= Unknown.VALUE && port.transmitDrops() >= Unknown.VALUE);
        try (QemuProcess process = open(false)) {
            assertThat(Stream.ofNullable(process.read(NOW)).flatMap(cpu -> cpu.vcpus().stream()))
                    .allMatch(vcpu -> vcpu.runNanos() >= Unknown.VALUE && vcpu.delayNanos() >= Unknown.VALUE);
        }
    }
}
