package io.virtdrift.source.live.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.HostReport;
import io.virtdrift.sample.Promises;
import io.virtdrift.source.live.kernel.HugePages;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HugePagesTest {
    private static final long GIB = 1 << 30;

    @TempDir
    Path root;

    /** A host of 100 GiB, of which 95 are in huge pages. */
    private List<HostMemory> host(int freePages, long availableGib) throws IOException {
        Path pool = Files.createDirectories(root.resolve("sys/kernel/mm/hugepages/hugepages-1048576kB"));
        Files.writeString(pool.resolve("nr_hugepages"), "95\n");
        Files.writeString(pool.resolve("free_hugepages"), (freePages + 1) + "\n");
        Files.writeString(pool.resolve("resv_hugepages"), "1\n");
        return HostSampler.byPageSize(100 * GIB, availableGib * GIB, new HugePages(root).read());
    }

    private static boolean isAvailable(List<HostMemory> memory) {
        HostReport host = new HostReport(
                8, 0, HostMemory.usedRatio(memory), memory, Findings.NONE, BurstState.NONE, Condition.NONE);
        return new HintAdvisor(WeightsFile.load(null), 1, 1)
                .advise(Readings.ofVms(Reports.NOW, List.of()), false, List.of(), host, 0)
                .hostAvailable();
    }

    @Test
    void useIsThatOfOrdinaryMemorySoALeakShows() throws IOException {
        assertThat(HostMemory.usedRatio(host(60, 4))).isCloseTo(0.2, within(1e-9));
        assertThat(HostMemory.usedRatio(host(60, 1))).isCloseTo(0.8, within(1e-9));
    }

    @Test
    void aHostIsAvailableWhileItHasPagesOfBothKinds() throws IOException {
        assertThat(List.of(host(60, 4), host(0, 4), host(60, 0)))
                .map(HugePagesTest::isAvailable)
                .containsExactly(true, false, false);
    }

    @Test
    void eachVmIsPromisedItsOwnKindOfPage() throws IOException {
        VmReading ordinary = Reports.vm("ordinary").build().reading();
        VmReading huge = VmReading.withoutCounters(
                new VmDefinition(
                        new UUID(1, 1),
                        "huge",
                        "",
                        "",
                        "",
                        VmDefinition.Nova.NONE,
                        1,
                        Map.of(0L, 3 * GIB),
                        0,
                        List.of(),
                        List.of(),
                        List.of(),
                        ""),
                ordinary.info());
        assertThat(Promises.against(
                        host(60, 4),
                        List.of(
                                ordinary,
                                huge,
                                Reports.vm("off").inactive().build().reading())))
                .containsExactly(
                        new HostMemory(HostMemory.ORDINARY, 5 * GIB, 4 * GIB, 5 * GIB),
                        new HostMemory(GIB, 95 * GIB, 60 * GIB, 3 * GIB));
    }
}
