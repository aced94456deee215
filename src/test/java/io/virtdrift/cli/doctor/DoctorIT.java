package io.virtdrift.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DoctorIT {
    private static final String NO_LIBVIRT = "--libvirt.uri=qemu:///system?socket=/nonexistent";

    @TempDir
    Path dir;

    @Test
    void eachFaultComesWithItsFix() throws IOException {
        Requires.program("virsh");
        try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Cli result = Cli.run(
                    "doctor",
                    NO_LIBVIRT,
                    "--state.dir=" + Files.createFile(dir.resolve("file")).resolve("state"),
                    "--web.listen-address=127.0.0.1:" + other.getLocalPort(),
                    "--prometheus.url=http://127.0.0.1:" + Http.freePort());
            assertThat(result.exitCode()).isOne();
            assertThat(result.out()).contains("OK    library");
            assertThat(List.of("socket", "state folder", "port", "prometheus"))
                    .allSatisfy(
                            check -> assertThat(result.out()).containsPattern("FAIL  " + check + " .*\n +Fix: \\S"));
        }
    }

    @Test
    void aSoundHostPasses() {
        Requires.program("virsh");
        try (DaemonProcess daemon = DaemonProcess.run(dir.resolve("state"), "--libvirt.uri=test:///default");
                PrometheusServer prometheus = PrometheusServer.scraping(
                        dir.resolve("prometheus"),
                        List.of(daemon.port()),
                        Path.of("conf/prometheus/fleet.rules.yml"))) {
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                Cli result = Cli.run(
                        "doctor",
                        "--libvirt.uri=test:///default",
                        "--state.dir=" + dir.resolve("state"),
                        "--web.listen-address=127.0.0.1:" + daemon.port(),
                        "--prometheus.url=" + prometheus.url());
                assertThat(result.out()).contains("the daemon answers", "has the fleet's figures", "is writable");
                assertThat(result.exitCode()).isZero();
            });
        }
    }
}
