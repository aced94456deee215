package io.virtdrift.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.monitoring.AlertPath.Alert;
import io.virtdrift.monitoring.AlertPath.Notification;
import io.virtdrift.monitoring.ScriptedHost.Page;
import io.virtdrift.report.Condition;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What reaches a person. The staged events play while the real guest's test runs, and are judged after it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class NotificationsIT {
    /** Every event has ended by then, and Alertmanager has had a whole group interval to say so. */
    private static final double LAST_MINUTE = 32;

    private static final Map<Event, ScriptedHost> HOSTS = new EnumMap<>(Event.class);
    private static final List<Integer> DEAD_PORTS = new ArrayList<>();
    private static AlertPath staged;

    /** An event, and all the notifications that it should cause. */
    enum Event {
        MANY_ANOMALIES("warnings: VirtdriftHostWideEvent", "warnings: all resolved"),
        STORAGE_FAILS("pages: VirtdriftHostStorageFailing", "pages: all resolved"),
        CPUS_OVERLOADED("pages: VirtdriftHostOverloaded", "pages: all resolved"),
        LIBVIRT_STOPS("warnings: VirtdriftLibvirtDown", "warnings: all resolved"),
        ONE_VM_STARVED("pages: VirtdriftVmStarved", "pages: all resolved"),
        ONE_FAULT_ACCEPTED("warnings: VirtdriftVmAnomaly", "notices: VirtdriftVmNewNormal", "warnings: all resolved"),
        NOTHING;

        private final String expected;

        Event(String... expected) {
            this.expected = String.join("\n", expected);
        }
    }

    @BeforeAll
    static void stageTheEvents(@TempDir Path dir) throws IOException {
        List<Integer> ports = new ArrayList<>();
        for (Event event : Event.values()) {
            HOSTS.put(event, new ScriptedHost(page -> play(event, page)));
            ports.add(HOSTS.get(event).port());
        }
        // Ports that the kernel never hands out, so that no server of this test gets one.
        DEAD_PORTS.addAll(List.of(2, 3, 4));
        ports.addAll(DEAD_PORTS);
        staged = new AlertPath(dir, ports);
    }

    @AfterAll
    static void endTheEvents() {
        if (staged != null) {
            staged.close();
        }
        HOSTS.values().forEach(ScriptedHost::close);
    }

    @Test
    @Order(1)
    void aFaultInARealGuestReachesTheWebhookWithItsCause(@TempDir Path dir) throws IOException {
        String name = "shop \"1\" \\ (a+b)";
        try (Lab lab = Lab.start()) {
            Guest guest = lab.boot(name).get(0);
            try (DaemonProcess daemon =
                            DaemonProcess.run(dir.resolve("state"), "--sample.interval=1s", "--detector.warm-up=15s");
                    AlertPath path = new AlertPath(dir, List.of(daemon.port()))) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> daemon.scrape().of(name, "virtdrift_model_ready") == 1);
                assertThat(path.about(daemon.port())).isEmpty();

                guest.spin();
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(path.about(daemon.port()))
                                .as(() -> daemon.log()
                                        + Http.get(daemon.url("/api/v1/vms")).body())
                                .isNotEmpty());

                Notification notification = path.about(daemon.port()).get(0);
                assertThat(describe(notification)).isEqualTo("warnings: VirtdriftVmAnomaly");
                Alert alert = notification.alerts().get(0);
                assertThat(alert.labels()).containsEntry("domain", name);
                assertThat(alert.annotations().get("summary")).startsWith(name + " on ");
                assertThat(alert.annotations().get("description"))
                        .startsWith("The leading cause is cpu_usage_ratio.")
                        .containsPattern("cpu_usage_ratio is \\S+, usually \\S+");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEventIsOneNotificationAndItsEndAnother(Event event) {
        ScriptedHost host = HOSTS.get(event);
        await().atMost(Duration.ofMinutes(2)).until(() -> host.minute() > LAST_MINUTE);
        assertThat(staged.about(host.port()).stream().map(NotificationsIT::describe))
                .containsExactlyInAnyOrderElementsOf(event.expected.lines().toList());
    }

    @Test
    void agentsThatGoTogetherAreOneNotification() {
        await().atMost(Duration.ofMinutes(2))
                .until(() -> HOSTS.get(Event.NOTHING).minute() > LAST_MINUTE);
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
            if (page.during(1 + vm / 8.0, 15 + vm / 8.0)) {
                afflict(event, page, vm);
            }
        }
        if (event == Event.ONE_FAULT_ACCEPTED && page.during(15, Double.MAX_VALUE)) {
            page.vm(0, "virtdrift_new_normals_total", 1);
        }
    }

    private static void afflict(Event event, Page page, int vm) {
        switch (event) {
            case MANY_ANOMALIES, ONE_FAULT_ACCEPTED -> {
                page.condition(vm, Condition.Kind.ANOMALOUS);
                page.host("virtdrift_host_anomalous", 1);
            }
            case STORAGE_FAILS -> {
                if (vm < 6) {
                    page.state(vm, "paused", "io_error", "paused");
                    page.condition(vm, Condition.Kind.IO_ERROR);
                } else {
                    page.condition(vm, Condition.Kind.ANOMALOUS);
                }
            }
            case CPUS_OVERLOADED, ONE_VM_STARVED -> {
                page.condition(vm, Condition.Kind.ANOMALOUS);
                page.vm(vm, "virtdrift_cpu_steal_ratio", 0.5);
                page.vm(19, "virtdrift_steal_suspect_ratio", 1);
                page.condition(vm, Condition.Kind.STARVED);
                page.condition(19, Condition.Kind.SUSPECT);
            }
            case LIBVIRT_STOPS -> {
                page.host("virtdrift_libvirt_up", 0);
                page.state(vm, "running", "booted", "unobservable");
                page.condition(vm, Condition.Kind.UNOBSERVABLE);
            }
            case NOTHING -> {}
        }
    }

    private static String describe(Notification notification) {
        String firing = notification.alerts().stream()
                .filter(alert -> alert.status().equals("firing"))
                .map(Alert::name)
                .collect(Collectors.joining(" "));
        return notification.receiver() + ": " + (firing.isEmpty() ? "all resolved" : firing);
    }
}
