package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.virtdrift.reading.DiskCounters;
import io.virtdrift.reading.JobReading;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

final class DiskReaderTest {
    private final DiskReader reader = new DiskReader(false, uuid -> {});
    private final FakeMonitor monitor = new FakeMonitor();
    private Domain domain;

    private void define(UnaryOperator<String> disk, int count) {
        List<String> targets = IntStream.range(0, count)
                .mapToObj(number -> "vd" + (char) ('a' + number))
                .toList();
        targets.forEach(target -> monitor.requests.put(target, 10L));
        String devices = targets.stream().map(disk).collect(Collectors.joining());
        domain = Domains.of(devices, "");
        monitor.xml = Domains.xml(devices, "");
    }

    private List<String> sample(boolean capacities, boolean thorough) throws CallFailure {
        reader.read(monitor, domain, capacities, thorough);
        return monitor.takeCalls();
    }

    @Test
    void aLocalVmsCapacityComesFromTheBulkCallAndIsKept() throws CallFailure {
        define(Domains::localDisk, 1);
        assertThat(sample(true, true)).containsExactly("bulk");
        assertThat(reader.read(monitor, domain, false, false))
                .extracting(DiskCounters::capacityBytes)
                .containsExactly(4096L);
    }

    @Test
    void aLocalVmGetsTheBulkCallInPlaceOfTwoSingleOnes() throws CallFailure {
        define(Domains::localDisk, 2);
        sample(true, true);
        assertThat(sample(false, false)).containsExactly("totals");
        monitor.requests.put("vda", 1000L);
        sample(false, false);
        assertThat(sample(false, false)).containsExactly("bulk");
        assertThat(sample(false, false)).containsExactly("totals");
    }

    @Test
    void aVmWithNetworkDisksNeverGetsItEvenAfterAFailure() throws CallFailure {
        define(Domains::cephDisk, 6);
        monitor.failing.add("vdb");
        for (int sample = 0; sample < 5; sample++) {
            monitor.requests.replaceAll((disk, count) -> count + 1);
            assertThat(reader.read(monitor, domain, sample % 2 == 0, true))
                    .extracting(DiskCounters::name)
                    .containsExactly("vda", "vdc", "vdd", "vde", "vdf");
        }
        assertThat(monitor.calls).doesNotContain("bulk");
    }

    @Test
    void norDoesOneWhoseDisksMayHaveChangedSinceTheList() throws CallFailure {
        define(Domains::localDisk, 1);
        monitor.job =
                new JobReading(2, 0, 0, JobReading.Progress.NONE, JobReading.Progress.NONE, JobReading.Progress.NONE);
        assertThat(sample(true, true)).as("a backup").containsExactly("vda");
        monitor.job = JobReading.NONE;
        monitor.xml += " ";
        assertThat(sample(true, true)).as("a hot-plug").containsExactly("vda");
    }

    @Test
    void whereEveryCallTouchesTheStorageSharedDisksGetNoneUnlessTheOperatorRisksIt() throws CallFailure {
        monitor.countersTouchStorage = true;
        define(Domains::cephDisk, 2);
        assertThat(reader.read(monitor, domain, true, true)).isEmpty();
        assertThat(reader.read(monitor, domain, false, false)).isEmpty();
        assertThat(monitor.takeCalls()).isEmpty();

        assertThat(new DiskReader(true, uuid -> {}).read(monitor, domain, true, true))
                .hasSize(2);
    }

    @Test
    void theLogSaysSoOnce() throws CallFailure {
        Logger logger = (Logger) LoggerFactory.getLogger(DiskReader.class);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        logger.addAppender(log);
        monitor.countersTouchStorage = true;
        define(Domains::cephDisk, 1);
        for (int sample = 0; sample < 20; sample++) {
            sample(false, false);
        }
        logger.detachAppender(log);
        assertThat(log.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .singleElement()
                .asString()
                .contains("VM \"vm\"", "libvirt.risk-disk-stalls");
    }

    @Test
    void thereLocalDisksGetTheBulkCallAndAreUnknownWhileItIsUnsafe() throws CallFailure {
        monitor.countersTouchStorage = true;
        define(Domains::localDisk, 2);
        assertThat(sample(false, false)).containsExactly("bulk");
        monitor.job =
                new JobReading(2, 0, 0, JobReading.Progress.NONE, JobReading.Progress.NONE, JobReading.Progress.NONE);
        assertThat(reader.read(monitor, domain, false, false)).as("a backup").isEmpty();
        monitor.job = JobReading.NONE;
        monitor.xml += " ";
        assertThat(reader.read(monitor, domain, false, false)).as("a hot-plug").isEmpty();
        assertThat(monitor.takeCalls()).isEmpty();
    }

    @Test
    void stillDisksCostOneCallHoweverMany() throws CallFailure {
        define(Domains::cephDisk, 20);
        assertThat(sample(true, true)).hasSize(20);
        assertThat(sample(false, false)).containsExactly("totals");
        monitor.requests.put("vdc", 11L);
        assertThat(sample(false, false)).as("one request is news").hasSize(21);
        monitor.requests.put("vdc", 1000L);
        assertThat(sample(false, false)).containsExactly("vdc", "totals");
    }

    @Test
    void aTrickleBesideABusyDiskShowsWithinARound() throws CallFailure {
        define(Domains::cephDisk, 3);
        sample(true, true);
        monitor.requests.put("vda", 1000L);
        sample(false, false);
        monitor.requests.putAll(Map.of("vda", 2000L, "vdb", 11L));
        assertThat(sample(false, false)).containsExactly("vda", "totals");
        monitor.requests.put("vda", 3000L);
        assertThat(reader.read(monitor, domain, false, true))
                .extracting(DiskCounters::readRequests)
                .containsExactly(3000L, 11L, 10L);
    }
}
