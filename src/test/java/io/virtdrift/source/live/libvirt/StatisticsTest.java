package io.virtdrift.source.live.libvirt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.NetworkReading;
import io.virtdrift.reading.Unknown;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import net.jqwik.api.*;
import org.junit.jupiter.api.Test;

final class StatisticsTest {
    private static final Moment NOW = new Moment(0, 1_000_000_000);

    @Test
    void sparseVcpusKeepTheirIndexAndWaitIsNeverAddedToDelay() {
        Parameters stats = new Parameters(Map.of(
                "vcpu.maximum",
                8L,
                "vcpu.0.time",
                5L,
                "vcpu.0.state",
                1L,
                "vcpu.0.wait",
                7L,
                "vcpu.0.delay",
                7L,
                "vcpu.3.time",
                6L,
                "vcpu.3.state",
                1L,
                "vcpu.3.wait",
                9L));
        assertThat(Statistics.cpu(stats, NOW, false).vcpus())
                .containsExactly(new CpuReading.Vcpu(0, 1, 5, 7), new CpuReading.Vcpu(3, 1, 6, 9));
        assertThat(Statistics.cpu(stats, NOW, true).throttledNanos()).isEqualTo(Unknown.VALUE);
    }

    @Test
    void namelessAndRepeatedPortsGiveNoSeries() {
        Parameters stats = new Parameters(
                Map.of("net.count", 4L, "net.1.name", "tap1", "net.1.rx.bytes", 3L, "net.2.name", "tap1"));
        assertThat(Statistics.network(stats, NOW).ports())
                .containsExactly(new NetworkReading.Port("tap1", 3, -1, -1, -1, -1, -1, -1, -1));
    }

    @Test
    void aDiskWithoutCapacityKeepsItsCounters() {
        Parameters stats = new Parameters(
                Map.of("block.count", 2L, "block.0.name", "cd", "block.1.name", "vda", "block.1.rd.bytes", 512L));
        assertThat(Statistics.disks(stats, List.of("vda")))
                .containsExactly(new DiskCounters("vda", 512, -1, -1, -1, -1, -1, -1, -1, -1));
    }

    @Test
    void residentMemoryIsNeverTakenForUse() {
        MemoryReading windows =
                Statistics.memory(new Parameters(Map.of("balloon.current", 1024L, "balloon.rss", 1024L)));
        assertThat(windows.rssBytes()).isEqualTo(1 << 20);
        assertThat(windows.guest().usedRatio()).isNaN();
    }

    @Test
    void stealThatLibvirtCannotTellIsUnknown() {
        Parameters libvirt7 = new Parameters(Map.of("vcpu.maximum", 1L, "vcpu.0.time", 5L, "vcpu.0.wait", 0L));
        assertThat(Statistics.cpu(libvirt7, NOW, false).vcpus().get(0).delayNanos())
                .isEqualTo(Unknown.VALUE);
    }

    @Provide
    Arbitrary<byte[]> records() {
        Arbitrary<String> names = Arbitraries.of(
                "vcpu.maximum",
                "vcpu.0.time",
                "net.count",
                "net.0.name",
                "block.count",
                "block.0.name",
                "block.1.name",
                "balloon.available",
                "balloon.usable",
                "x".repeat(80));
        return Combinators.combine(names, Arbitraries.integers().between(-1, 9), Arbitraries.longs())
                .as((name, type, value) -> ByteBuffer.allocate(Parameters.BYTES_EACH)
                        .order(ByteOrder.nativeOrder())
                        .put(name.getBytes(UTF_8))
                        .putInt(80, type)
                        .putLong(88, value)
                        .array())
                .list()
                .ofMaxSize(20)
                .map(all -> {
                    ByteBuffer bytes = ByteBuffer.allocate(all.size() * Parameters.BYTES_EACH);
                    all.forEach(bytes::put);
                    return bytes.array();
                });
    }

    @Property(seed = "5", tries = 200)
    void anyRecordGivesSoundReadings(@ForAll("records") byte[] record, @ForAll int count) {
        Parameters stats = Parameters.decode(record, count, address -> "vda");
        assertThat(Statistics.disks(stats, List.of("vda"))).hasSizeLessThan(2);
        assertThat(Statistics.network(stats, NOW).ports()).hasSizeLessThan(2);
        assertThat(Statistics.cpu(stats, NOW, false).vcpus()).allMatch(vcpu -> vcpu.runNanos() >= 0);
        assertThat(Statistics.memory(stats).guest().usedRatio())
                .matches(used -> used.isNaN() || (used >= 0 && used <= 1));
    }
}
