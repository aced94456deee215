package io.virtdrift.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.report.Identity;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.ServedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daemon with a state folder that is read-only, deleted, hung, or holds files that it cannot use. */
@Tag("waiting")
final class StateFolderIT {
    private static final String[] FLAGS = {
        "--libvirt.uri=qemu:///system?socket=/nonexistent", "--sample.interval=1s", "--detector.warm-up=2s"
    };
    private static final String FAILING = "virtdrift_model_saves_failing";

    @TempDir
    Path dir;

    private static Path hostModel(Path state) {
        return state.resolve(Identity.HOST + ".model");
    }

    private static void awaitFile(Path file) {
        await().atMost(Duration.ofSeconds(30)).until(() -> Files.isRegularFile(file));
    }

    @Test
    void aReadOnlyFolderCostsOnlySavingAndADeletedOneIsMadeAgain() {
        Requires.isolation();
        Path state = dir.resolve("state");
        Child.run("mount", "-t", "tmpfs", "-o", "ro", "read-only", dir);
        try (DaemonProcess daemon = DaemonProcess.run(state, FLAGS)) {
            daemon.awaitValue(failing -> failing == 1, FAILING);
            daemon.awaitValue(score -> score >= 0, "virtdrift_host_anomaly_score");
            Child.run("mount", "-o", "remount,rw", dir);
            awaitFile(hostModel(state));
            daemon.awaitValue(failing -> failing == 0, FAILING);
            Child.run("rm", "-r", state);
            assertThat(daemon.child().stop()).as(daemon::log).isZero();
            assertThat(hostModel(state)).exists();
        } finally {
            Child.run("umount", dir);
        }
    }

    @Test
    void aModelThatCannotBeReadForAWhileIsKeptAndThenUsed() throws IOException {
        try (DaemonProcess daemon = DaemonProcess.run(dir, FLAGS)) {
            daemon.awaitValue(samples -> samples >= 8, "virtdrift_host_model_samples_total");
        }
        Path kept = Files.move(hostModel(dir), dir.resolve("kept"));
        // Root may read any file, but not a link that leads to itself.
        Files.createSymbolicLink(hostModel(dir), hostModel(dir));
        try (DaemonProcess daemon = DaemonProcess.run(dir, FLAGS)) {
            daemon.awaitValue(ready -> ready == 1, "virtdrift_host_model_ready");
            assertThat(daemon.scrape().value("virtdrift_state_files_unread")).isOne();
            assertThat(hostModel(dir)).isSymbolicLink();
            Files.move(kept, hostModel(dir), StandardCopyOption.REPLACE_EXISTING);
            daemon.awaitValue(unread -> unread == 0, "virtdrift_state_files_unread");
            await().atMost(Duration.ofSeconds(3))
                    .until(() -> daemon.scrape().value("virtdrift_host_model_samples_total") >= 8);
            assertThat(daemon.scrape().value("virtdrift_models_damaged_total")).isZero();
        }
    }

    @Test
    void aNewerReleasesFileIsNoFailure() throws IOException {
        Files.write(hostModel(dir), ModelFormatTest.newerFile());
        try (DaemonProcess daemon = DaemonProcess.run(dir, FLAGS)) {
            daemon.awaitValue(samples -> samples >= 4, "virtdrift_host_model_samples_total");
            assertThat(daemon.scrape().value(FAILING)).isZero();
            assertThat(daemon.child().stop()).isZero();
        }
        assertThat(hostModel(dir)).hasBinaryContent(ModelFormatTest.newerFile());
    }

    @Test
    void aHungDiskIsSaidAndTheExitCodeAdmitsTheLoss() {
        Requires.isolation();
        try (ServedFolder served = ServedFolder.mount(dir);
                DaemonProcess daemon = DaemonProcess.run(served.path(), FLAGS)) {
            Child.signal("STOP", served.server().pid());
            daemon.awaitValue(failing -> failing == 1, FAILING);
            assertThat(Http.get(daemon.url("/-/healthy")).statusCode()).isEqualTo(200);
            Child.signal("TERM", daemon.child().pid());
            await().atMost(Duration.ofSeconds(30)).until(() -> daemon.log().contains("unsaved"));
            served.server().kill();
            assertThat(daemon.child().awaitExit(Duration.ofSeconds(30))).isOne();
        }
    }
}
