package io.virtdrift.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.monitoring.AlertPath.Alert;
import io.virtdrift.monitoring.AlertPath.Notification;
import io.virtdrift.monitoring.ScriptedHost.Page;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.report.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What reaches a person when trouble takes a whole host, or storage that many share. */
@Tag("waiting")
final class NotificationsIT {
    /** Every event has ended by then, and Alertmanager has had a whole group interval to say so. */
    private static final double LAST_MINUTE = 32;

    private static final Map<Event, ScriptedHost> HOSTS = new EnumMap<>(Event.class);

    /** The kernel never hands these out, so no server of this test gets one. */
    private static final List<Integer> DEAD_PORTS = List.of(2, 3, 4);

    private static AlertPath staged;

    /** An event, and all the notifications that it should cause. */
    enum Event {
        MANY_FALL_SILENT("warnings: VirtdriftHostWideEvent", "warnings: all resolved"),
        MANY_GET_BUSY,
        STORAGE_FAILS("pages: VirtdriftHostStorageFailing", "pages: all resolved"),
        STORAGE_SLOWS("pages: VirtdriftHostStorageSlow", "pages: all resolved"),
        CPUS_OVERLOADED("pages: VirtdriftHostOverloaded", "pages: all resolved"),
        LIBVIRT_STOPS("warnings: VirtdriftLibvirtDown", "warnings: all resolved"),
        ONE_VM_STARVED("pages: VirtdriftVmStarved", "pages: all resolved"),
        ONE_FAULT_ACCEPTED("warnings: VirtdriftVmSlowed", "warnings: VirtdriftVmNewNormal", "warnings: all resolved"),
        NOTHING;

        private final String expected;

        Event(String... expected) {
            this.expected = String.join("\n", expected);
        }
    }

    @BeforeAll
    static void stageTheEvents(@TempDir Path dir) throws IOException {
        Stream.of(Event.values()).forEach(event -> HOSTS.put(event, new ScriptedHost(20, page -> play(event, page))));
        staged = new AlertPath(
                dir,
                Stream.concat(HOSTS.values().stream().map(ScriptedHost::port), DEAD_PORTS.stream())
                        .toList());
        await().atMost(Duration.ofMinutes(2))
                .until(() -> HOSTS.values().stream().allMatch(host -> host.minute() > LAST_MINUTE));
    }

    @AfterAll
    static void endTheEvents() {
        Optional.ofNullable(staged).ifPresent(AlertPath::close);
        HOSTS.values().forEach(ScriptedHost::close);
    }

    @ParameterizedTest
    @EnumSource
    void anEventIsOneNotificationAndItsEndAnother(Event event) {
        List<String> expected = event.expected.lines().toList();
        assertThat(staged.about(HOSTS.get(event).port()))
                .map(Notification::describe)
                .containsAll(expected)
                .filteredOn(told -> !told.endsWith("all resolved"))
                .isSubsetOf(expected);
    }

    /** Counted over all hosts, since one notification of an end can list several. */
    @Test
    void thereIsNoOther() {
        assertThat(staged.received())
                .map(Notification::describe)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of(Event.values()).flatMap(event -> event.expected.lines()),
                                Stream.of("warnings: VirtdriftAgentDown"))
                        .toList());
    }

    @Test
    void agentsThatGoTogetherAreOneNotification() {
        assertThat(staged.about(DEAD_PORTS.get(0)))
                .singleElement()
                .satisfies(notification -> assertThat(notification.alerts())
                        .extracting(Alert::name)
                        .hasSameSizeAs(DEAD_PORTS)
                        .containsOnly("VirtdriftAgentDown"));
    }

    /** An event reaches twelve VMs one after another, and leaves them in the same way. */
    private static void play(Event event, Page page) {
        int reached = event == Event.ONE_VM_STARVED || event == Event.ONE_FAULT_ACCEPTED ? 1 : 12;
        for (int vm = 0; vm < reached; vm++) {
            if (page.during(1 + vm / 8.0, 16 + vm / 8.0)) {
                afflict(event, page, vm);
            }
        }
        if (event == Event.ONE_FAULT_ACCEPTED && page.during(16, Double.MAX_VALUE)) {
            page.condition(0, Kind.NEW_NORMAL, Severity.WARNING);
        }
    }

    private static void afflict(Event event, Page page, int vm) {
        switch (event) {
            case MANY_FALL_SILENT -> page.condition(vm, Kind.SILENT);
            case MANY_GET_BUSY -> {
                page.condition(vm, Kind.ANOMALOUS);
                page.condition(vm, Kind.BURSTING);
                page.host("virtdrift_host_condition_info{kind=\"anomalous\",severity=\"notice\"}", 1);
            }
            case STORAGE_FAILS ->
                page.condition(vm, vm < 3 ? Kind.IO_ERROR : vm < 6 ? Kind.FAILING_REQUESTS : Kind.SLOWED);
            case STORAGE_SLOWS -> {
                page.condition(vm, Kind.SLOWED, Severity.CRITICAL);
                page.storage(vm, "slow");
            }
            case CPUS_OVERLOADED, ONE_VM_STARVED -> {
                page.condition(vm, Kind.SLOWED);
                page.condition(vm, Kind.STARVED);
                page.condition(19, Kind.SUSPECT);
            }
            case LIBVIRT_STOPS -> {
                page.host("virtdrift_libvirt_up", 0);
                page.condition(vm, Kind.UNOBSERVABLE);
            }
            case ONE_FAULT_ACCEPTED -> page.condition(vm, Kind.SLOWED);
            case NOTHING -> {}
        }
    }
}
