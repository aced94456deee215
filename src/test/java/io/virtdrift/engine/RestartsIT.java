package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.report.Episode;
import io.virtdrift.serve.api.EpisodeList;
import io.virtdrift.serve.api.EpisodeView;
import io.virtdrift.serve.api.SuspectView;
import io.virtdrift.serve.api.VmBrief;
import io.virtdrift.support.Json;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Spinner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real VM's model and episodes make of restarts: the daemon's, libvirtd's and its own. */
final class RestartsIT {
    private static final String[] FLAGS = {"--sample.interval=1s", "--detector.warm-up=6s"};
    private static final String READY = "virtdrift_model_ready";

    @TempDir
    Path state;

    private static List<EpisodeView> episodes(DaemonProcess daemon) {
        return Json.GSON
                .fromJson(Http.get(daemon.url("/api/v1/episodes?vm=victim")).body(), EpisodeList.class)
                .episodes();
    }

    private static double starvedSince(DaemonProcess daemon) {
        daemon.awaitValue(one -> one == 1, "virtdrift_condition_info", "domain", "victim", "kind", "starved");
        return Json.GSON
                .fromJson(Http.get(daemon.url("/api/v1/vms/victim")).body(), VmBrief.class)
                .conditions()
                .get(0)
                .since();
    }

    @Test
    void anEpisodeOutlastsAKillARestartOfLibvirtdAndItsVm() {
        try (Lab lab = Lab.start()) {
            Guest hog = lab.boot("hog").get(0);
            hog.pinTo(0);
            Spinner.start(lab, "victim", 0);
            EpisodeView begun;
            double since;
            try (DaemonProcess daemon = DaemonProcess.run(state, FLAGS)) {
                daemon.awaitValue(samples -> samples >= 12, "virtdrift_model_samples_total", "domain", "victim");
                hog.spin();
                begun = await().atMost(Duration.ofMinutes(1))
                        .until(() -> episodes(daemon), all -> !all.isEmpty())
                        .get(0);
                since = starvedSince(daemon);
                await().pollDelay(Duration.ofSeconds(1)).until(daemon.child()::alive);
                daemon.child().kill();
            }
            try (DaemonProcess daemon = DaemonProcess.run(state, FLAGS)) {
                assertThat(starvedSince(daemon)).isEqualTo(since);
                lab.stopLibvirtd();
                daemon.awaitValue(up -> up == 0, "libvirt_up");
                lab.startLibvirtd();
                assertThat(starvedSince(daemon)).isEqualTo(since);
                lab.virsh("destroy", "victim");
                await().until(() -> episodes(daemon).get(0).outcome() == Episode.Outcome.INTERRUPTED);
            }
            try (DaemonProcess daemon = DaemonProcess.run(state, FLAGS)) {
                assertThat(episodes(daemon)).singleElement().satisfies(episode -> {
                    assertThat(episode.id()).isEqualTo(begun.id());
                    assertThat(episode.suspects()).map(SuspectView::name).containsExactly("hog");
                });
            }
        }
    }

    @Test
    void aResetAndARestartUnderTheOldIdWarmUpWithoutTheKernelsHelp() {
        String[] flags = {FLAGS[0], FLAGS[1], "--libvirt.kernel-readings=false"};
        try (Lab lab = Lab.start()) {
            Spinner.start(lab, "vm");
            Path xml = lab.file(lab.virsh("dumpxml", "vm", "--inactive"));
            String id = lab.virsh("domid", "vm");
            try (DaemonProcess daemon = DaemonProcess.run(state, flags)) {
                daemon.awaitValue(ready -> ready == 1, READY);
                lab.virsh("reset", "vm");
                daemon.awaitValue(ready -> ready == 0, READY);
                daemon.awaitValue(ready -> ready == 1, READY);
            }
            lab.virsh("destroy", "vm");
            lab.stopLibvirtd();
            lab.startLibvirtd();
            lab.virsh("create", xml);
            assertThat(lab.virsh("domid", "vm")).isEqualTo(id);
            try (DaemonProcess daemon = DaemonProcess.run(state, flags)) {
                daemon.awaitValue(ready -> ready == 0, READY);
                assertThat(daemon.scrape().value("virtdrift_model_samples_total"))
                        .isGreaterThan(5);
            }
        }
    }
}
