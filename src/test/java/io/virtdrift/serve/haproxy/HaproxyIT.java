package io.virtdrift.serve.haproxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.HaproxyServer;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debian's HAProxy, the daemon and real guests. */
final class HaproxyIT {
    @Test
    void theSampleConfigurationIsValid() {
        assertThat(Child.run(Requires.program("haproxy"), "-c", "-f", HaproxyServer.SAMPLE))
                .doesNotContain("WARNING");
    }

    @Test
    void theSampleConfigurationStartsOnAHostWithAnEmptyRunFolder() {
        Requires.isolation();
        try (Child haproxy = Child.start(
                "unshare",
                "--mount",
                "--net",
                "sh",
                "-c",
                "mount -t tmpfs empty /run && exec " + Requires.program("haproxy") + " -db -f "
                        + HaproxyServer.SAMPLE)) {
            await().untilAsserted(() -> assertThat(Path.of("/proc/" + haproxy.pid() + "/root/run/haproxy.sock"))
                    .as(haproxy::output)
                    .exists());
        }
    }

    @Test
    void aWeightFallsWhileTwoGuestsContendAndIsWholeAgainOnceTheyIdle(@TempDir Path dir) throws IOException {
        int agentPort = Http.freePort();
        int cpu = Integer.parseInt(Files.readString(Path.of("/proc/self/status"))
                .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1"));
        try (Lab lab = Lab.start();
                DaemonProcess daemon = DaemonProcess.run(
                        dir.resolve("state"),
                        "--sample.interval=5s",
                        "--haproxy.listen-address=127.0.0.1:" + agentPort)) {
            // No request is sent, so any port that passes the health check will do.
            String address = "127.0.0.1:" + daemon.port();
            String servers = HaproxyServer.server("web", address, 100, "web")
                    + HaproxyServer.server("light", address, 1, "web")
                    + HaproxyServer.server("moved", address, 100, "elsewhere");
            List<Guest> guests = lab.boot("web", "neighbour");
            guests.forEach(guest -> guest.pinTo(cpu));
            guests.forEach(Guest::spin);
            try (HaproxyServer haproxy = HaproxyServer.start(
                    dir, agentPort, servers, text -> text.replace("agent-inter 2s", "agent-inter 200ms"))) {
                soon().until(() -> haproxy.weight("web") < 70);
                assertThat(haproxy.weight("light"))
                        .as("a weight of 1 is never drained")
                        .isOne();
                assertThat(haproxy.weight("moved")).isEqualTo(100);

                guests.forEach(Guest::stopLoads);
                List<Integer> weights = new ArrayList<>();
                soon().atMost(Duration.ofMinutes(2))
                        .until(() -> weights.add(haproxy.weight("web")) && weights.contains(100));

                assertThat(weights.subList(weights.indexOf(Collections.min(weights)), weights.size()))
                        .isSorted();
            }
        }
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(500));
    }
}
