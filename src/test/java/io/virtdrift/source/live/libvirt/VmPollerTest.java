package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmEvents;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.sample.Watch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The poller on a stepped clock, with the default interval and timeout. */
final class VmPollerTest {
    private static final int PAUSED_FOR_MIGRATION = 2;
    private static final int RUNNING_POST_COPY = 10;

    private final FakeMonitor monitor = new FakeMonitor();
    private Moment now = new Moment(0, 1_800_000_000_000L);
    private Domain domain = Domains.of(Domains.cephDisk("vda") + "<memballoon><stats period='10'/></memballoon>", "");
    private final List<UUID> reread = new ArrayList<>();
    private final VmPoller poller =
            new VmPoller(domain, new Schedule(15, 5), new DiskReader(false, reread::add), 0, () -> now, now);
    private Moment listedAt = now;
    private boolean libvirtdAnswers = true;
    private Consumer<VmQuery> thread = this::answer;
    private long usableKibibytes = 50;

    VmPollerTest() {
        monitor.requests.put("vda", 0L);
    }

    private void answer(VmQuery query) {
        monitor.memory = Map.of(
                "balloon.last-update",
                now.epochMillis() / 10_000 * 10,
                "balloon.available",
                100L,
                "balloon.usable",
                usableKibibytes);
        try {
            query.ask(monitor);
        } catch (CallFailure failure) {
            query.failed();
        }
    }

    /** Leaves the query as a thread does that is stuck in its first call. */
    private static void hang(VmQuery query) {
        assertThatThrownBy(() -> query.ask(null)).isInstanceOf(NullPointerException.class);
    }

    private Set<Silence> run(int ticks) {
        Set<Silence> seen = new HashSet<>();
        for (int tick = 0; tick < ticks; tick++) {
            now = now.plusSeconds(1);
            poller.observe(now, domain, Map.of(), listedAt);
            poller.poll(now, reread::add).ifPresent(thread);
            listedAt = poller.wantsList() && libvirtdAnswers ? now : listedAt;
            seen.add(poller.reading(true, VmEvents.NONE).silence());
        }
        return seen;
    }

    private void enter(int state, int reason) {
        domain = new Domain(
                domain.xml(), domain.fingerprint(), new VmInfo(state, reason, 1, 1, 1, 1), domain.revision() + 1);
    }

    @Test
    void aVmThatIsMigratingInIsNotCalledUntilItResumes() {
        enter(VmInfo.PAUSED, PAUSED_FOR_MIGRATION);
        assertThat(run(120)).containsExactly(Silence.NONE);
        enter(VmInfo.RUNNING, RUNNING_POST_COPY);
        assertThat(run(60)).containsExactly(Silence.NONE);
        assertThat(Watch.obstacleOf(poller.reading(true, VmEvents.NONE))).contains(Watch.MIGRATING);
        assertThat(monitor.calls).isEmpty();
        enter(VmInfo.RUNNING, 2);
        assertThat(run(2)).containsExactly(Silence.NONE);
        assertThat(monitor.calls).contains("vda");
    }

    @Test
    void aVmThatIsMigratingOutIsStillRead() {
        run(20);
        enter(VmInfo.PAUSED, PAUSED_FOR_MIGRATION);
        monitor.takeCalls();
        run(20);
        assertThat(monitor.calls).contains("vda");
    }

    @Test
    void xmlThatChangedWithoutAnEventIsListedAgainSoThatDisksStayKnown() {
        monitor.countersTouchStorage = true;
        domain = Domains.of(Domains.localDisk("vda"), "");
        monitor.xml = Domains.xml(Domains.localDisk("vda"), "");
        run(40);
        assertThat(reread).isEmpty();
        monitor.xml += " ";
        run(16);
        assertThat(reread).contains(domain.uuid());
    }

    @Test
    void aPauseOfOurOwnMakesNoVmLate() {
        run(20);
        now = now.plusSeconds(600);
        assertThat(run(20)).containsExactly(Silence.NONE);
    }

    @Test
    void aCallThatHangsIsQemusFaultOnlyWhileLibvirtdAnswers() {
        run(20);
        thread = VmPollerTest::hang;
        libvirtdAnswers = false;
        assertThat(run(60)).containsExactlyInAnyOrder(Silence.NONE, Silence.LIBVIRT);
        libvirtdAnswers = true;
        assertThat(run(5)).contains(Silence.QEMU);
    }

    @Test
    void aCallThatWaitsForAThreadIsNotQemusFault() {
        thread = query -> {};
        assertThat(run(60)).containsExactlyInAnyOrder(Silence.NONE, Silence.LIBVIRT);
    }

    @Test
    void aMonitorThatStaysBusyIs() {
        monitor.busy = true;
        assertThat(run(10)).contains(Silence.QEMU);
        assertThat(monitor.calls).isEmpty();
    }

    @Test
    void steadyMemoryIsReadOnceAMinuteAndMovingMemoryAtEachSample() {
        run(100);
        monitor.takeCalls();
        run(120);
        assertThat(monitor.takeCalls()).filteredOn("memory"::equals).hasSize(2);
        for (int sample = 0; sample < 12; sample++) {
            usableKibibytes--;
            monitor.takeCalls();
            run(15);
            assertThat(sample < 4 || monitor.calls.contains("memory")).isTrue();
        }
    }
}
