package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Scrape;
import io.virtdrift.testing.Spinner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Kills the daemon 50 times, every other time in the middle of its saves, and fails if a model or a finished episode is lost. */
public final class KillsBenchmark {
    private static final int KILLS = 50;
    private static final int VMS = 20;
    private static final int KILLS_PER_EPISODE = 5;

    /** A model is saved at least every 16 samples. */
    private static final int MOST_LOST_SAMPLES = 17;

    private KillsBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        Path state = Files.createTempDirectory(Path.of("target"), "kills");
        int inMidWrite = 0;
        Set<JsonElement> finished = new HashSet<>();
        try (Lab lab = Lab.start()) {
            IntStream.range(0, VMS).forEach(number -> lab.halted("vm" + number));
            Scrape before = null;
            for (int kill = 0; kill <= KILLS; kill++) {
                try (DaemonProcess daemon = DaemonProcess.run(state, "--sample.interval=1s", "--detector.warm-up=5s")) {
                    Scrape first = await().atMost(Duration.ofSeconds(60))
                            .until(
                                    daemon::scrape,
                                    scrape ->
                                            scrape.find("virtdrift_model_ready").size() == VMS);
                    if (before == null) {
                        Thread.sleep(20_000);
                    } else {
                        assertNothingLost(before, first);
                        assertThat(finishedEpisodes(daemon)).containsAll(finished);
                    }
                    Thread.sleep(2000 + random.nextInt(2000));
                    if (kill % KILLS_PER_EPISODE == 0 && kill < KILLS) {
                        stageEpisode(lab, daemon, "victim" + kill);
                    }
                    finished.addAll(finishedEpisodes(daemon));
                    before = daemon.scrape();
                    if (kill % 2 == 1) {
                        // A clean stop saves every model, so there is a write to interrupt.
                        ProcessHandle.of(daemon.child().pid()).orElseThrow().destroy();
                        while (daemon.child().alive() && !halfWritten(state)) {
                            Thread.onSpinWait();
                        }
                        LockSupport.parkNanos(random.nextLong(10_000_000));
                    }
                    if (kill < KILLS) {
                        daemon.child().kill();
                        inMidWrite += halfWritten(state) ? 1 : 0;
                    }
                }
            }
        }
        assertThat(finished).hasSizeGreaterThanOrEqualTo(KILLS / KILLS_PER_EPISODE);
        System.out.printf(
                "%d kills, %d of them with a file half written: no model, and none of %d finished episodes, was lost or damaged%n",
                KILLS, inMidWrite, finished.size());
    }

    private static void assertNothingLost(Scrape before, Scrape after) {
        assertThat(after.value("virtdrift_models_damaged_total")).isZero();
        assertThat(after.find("virtdrift_model_ready")).allMatch(series -> series.value() == 1);
        assertThat(after.find("virtdrift_model_samples_total"))
                .allMatch(series ->
                        series.value() >= before.of(series.labels().get("domain"), series.name()) - MOST_LOST_SAMPLES);
    }

    /** A VM loses half of its CPU to another, and then stops. The kill follows as soon as the API has the episode's end. */
    private static void stageEpisode(Lab lab, DaemonProcess daemon, String victim) {
        Spinner.start(lab, victim, 0);
        daemon.awaitValue(samples -> samples >= 8, "virtdrift_model_samples_total", "domain", victim);
        Spinner.start(lab, "hog", 0);
        daemon.awaitValue(anomalous -> anomalous == 1, "virtdrift_anomalous", "domain", victim);
        Stream.of(victim, "hog").forEach(vm -> lab.virsh("destroy", vm));
        await().until(() -> finishedEpisodes(daemon).toString().contains('"' + victim + '"')
                && daemon.scrape().find("virtdrift_model_ready").size() == VMS);
    }

    private static List<JsonElement> finishedEpisodes(DaemonProcess daemon) {
        return JsonParser.parseString(Http.get(daemon.url("/api/v1/episodes")).body())
                .getAsJsonObject()
                .getAsJsonArray("episodes")
                .asList()
                .stream()
                .filter(episode ->
                        !episode.getAsJsonObject().get("outcome").getAsString().equals("ongoing"))
                .toList();
    }

    private static boolean halfWritten(Path state) {
        return Stream.of(state.toFile().list()).anyMatch(name -> name.endsWith(".partial"));
    }
}
