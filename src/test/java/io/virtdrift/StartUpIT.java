package io.virtdrift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.report.Identity;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daemon's first and last moments, on a host whose libvirt is out of order. */
final class StartUpIT {
    private static final String NO_LIBVIRT = "--libvirt.uri=qemu:///system?socket=/nonexistent";

    @TempDir
    Path state;

    @Test
    void withoutLibvirtItScoresTheHostAndKeepsTheModelThroughAKill() {
        String[] flags = {NO_LIBVIRT, "--sample.interval=1s", "--detector.warm-up=4s"};
        try (DaemonProcess daemon = DaemonProcess.run(state, flags)) {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> daemon.scrape().value("virtdrift_host_anomaly_score") >= 0);
            assertThat(daemon.scrape().value("libvirt_up")).isZero();
            assertThat(daemon.log()).containsOnlyOnce("start libvirtd");
            await().until(() -> Child.run("ls", state).contains(Identity.HOST.toString()));
            await().pollDelay(Duration.ofSeconds(1)).until(daemon.child()::alive);
            daemon.child().kill();
        }
        try (DaemonProcess daemon = DaemonProcess.run(state, flags)) {
            assertThat(daemon.scrape().value("virtdrift_host_model_ready")).isOne();
            assertThat(daemon.child().stop()).isZero();
            assertThat(daemon.log()).contains("Stopped").doesNotContain("\tat ");
        }
    }

    @Test
    void aMissingLibraryIsNamedOnceAndPickedUpWhenItComes() {
        Requires.isolation();
        Requires.program("virsh");
        String library = Child.run("sh", "-c", "readlink -f $(ldconfig -p | awk '/libvirt.so.0 / {print $NF; exit}')")
                .strip();
        Child.run("mount", "--bind", "/dev/null", library);
        try (DaemonProcess daemon = DaemonProcess.run(state, "--libvirt.uri=test:///default")) {
            try {
                await().atMost(Duration.ofSeconds(20)).until(() -> daemon.log().contains("libvirt0"));
                assertThat(daemon.scrape().value("libvirt_up")).isZero();
            } finally {
                Child.run("umount", library);
            }
            await().atMost(Duration.ofSeconds(30)).until(() -> daemon.scrape().value("libvirt_domains") == 1);
            assertThat(daemon.log()).containsOnlyOnce("libvirt0");
        }
    }

    @Test
    void aPortInUseIsOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Child daemon = Child.start(
                        "bin/virtdrift",
                        NO_LIBVIRT,
                        "--state.dir=" + state,
                        "--web.listen-address=127.0.0.1:" + taken.getLocalPort())) {
            assertThat(daemon.awaitExit(Duration.ofSeconds(30))).isEqualTo(2);
            assertThat(daemon.output()).hasLineCount(1).contains(":" + taken.getLocalPort(), "web.listen-address");
        }
    }

    @Test
    void aFullDiskCostsOnlySaving() {
        Requires.isolation();
        Child.run("mount", "-t", "tmpfs", "-o", "size=256k", "small", state);
        Child.run("fallocate", "--length=256k", state.resolve("filler"));
        try (DaemonProcess daemon =
                DaemonProcess.run(state, NO_LIBVIRT, "--sample.interval=1s", "--detector.warm-up=2s")) {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> daemon.scrape().value("virtdrift_model_saves_failing") == 1);
            assertThat(daemon.scrape().value("virtdrift_host_model_samples_total"))
                    .isPositive();
            Child.run("rm", state.resolve("filler"));
            assertThat(daemon.child().stop()).isZero();
            assertThat(daemon.log()).containsOnlyOnce("Cannot save models");
            assertThat(Child.run("ls", state)).contains(Identity.HOST.toString());
        } finally {
            Child.run("umount", state);
        }
    }

    @Test
    void anOldJavaIsPassedOverAndWithoutANewOneTheServiceStaysDown() {
        Requires.isolation();
        Path old = state.resolve("java-11");
        Child.run("install", "-D", "/bin/false", old.resolve("bin/java"));
        Child.run("sh", "-c", "echo 'JAVA_VERSION=\"11.0.25\"' >" + old + "/release");
        String launch = "JAVA_HOME=%1$s PATH=%1$s/bin:$PATH VIRTDRIFT_HOME=target src/main/sh/virtdrift --version"
                .formatted(old);
        assertThat(Child.run("sh", "-c", launch)).contains("virtdrift");
        try (Child alone =
                Child.start("unshare", "--mount", "sh", "-c", "mount -t tmpfs empty /usr/lib/jvm && " + launch)) {
            assertThat(alone.awaitExit(Duration.ofSeconds(30))).isEqualTo(2);
            assertThat(alone.output()).contains("no Java 17 or newer");
        }
    }
}
