package io.virtdrift.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Crash;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Marks;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class JournalTest {
    private static final Episode EPISODE = Reports.episode(
            new Identity(new UUID(1, 2), "instance-1", "db \"1\" é"),
            1_750_000_000_000L,
            1_750_000_600_000L,
            Episode.Outcome.RECOVERED,
            Reports.SLOW_DISK);

    @TempDir
    Path dir;

    private StateFolder folder;

    @BeforeEach
    void open() throws IOException {
        folder = new StateFolder(dir);
        folder.claim();
    }

    @AfterEach
    void close() {
        folder.close();
    }

    private List<Episode> load() throws IOException {
        List<Episode> found = new ArrayList<>();
        new Journal(folder).load(found::add, marks -> {});
        return found;
    }

    @Test
    void anEpisodeComesBackWhole() throws IOException {
        new Journal(folder).save(EPISODE);
        assertThat(load()).containsExactly(EPISODE);
    }

    @Test
    void aFileOfTheFirstVersionStillLoads() throws IOException {
        try (InputStream fixture = getClass().getResourceAsStream("episode-version-1.json")) {
            Files.copy(fixture, folder.episodes().resolve(EPISODE.id() + ".json"));
        }
        assertThat(load()).containsExactly(EPISODE);
    }

    @Test
    void damageCostsOnlyItsOwnEpisodeAndANewerFileIsLeftAlone() throws IOException {
        new Journal(folder).save(EPISODE);
        String sound = new String(EpisodeFormat.encode(EPISODE), UTF_8);
        List<String> damaged = List.of(
                "",
                "null",
                sound.substring(0, 99),
                "{\"version\":1}",
                sound.replace("\"text\"", "\"test\""),
                sound.replace("recovered", "lost"));
        for (String text : damaged) {
            Files.writeString(folder.episodes().resolve(UUID.randomUUID() + ".json"), text);
        }
        Path newer = Files.writeString(folder.episodes().resolve("newer.json"), "{\"version\": 2, \"causes\": 7}");

        assertThat(load()).containsExactly(EPISODE);
        assertThat(StateFolder.list(folder.episodes(), ".damaged")).hasSameSizeAs(damaged);
        assertThat(newer).exists();
    }

    @Test
    void marksAreKeptUntilThereAreNone(@TempDir Path state) throws IOException {
        UUID vm = new UUID(1, 2);
        Marks marks = new Marks(new Crash(1000, Crash.Cause.GUEST), 2000, 3000);
        List<Map.Entry<UUID, Marks>> found = new ArrayList<>();
        try (StateFolder other = new StateFolder(state)) {
            Journal journal = new Journal(other);
            journal.save(vm, marks);
            assertThat(other.episodes().resolve(vm + ".marks"))
                    .as("version 1")
                    .hasContent(
                            "{\"version\":1,\"vm\":\"" + vm
                                    + "\",\"crashed_millis\":1000,\"crash_cause\":\"guest\",\"accepted_millis\":2000,\"forgotten_millis\":3000}");
            journal.load(episode -> {}, found::add);
            journal.save(vm, Marks.NONE);
            journal.load(episode -> {}, found::add);
        }
        assertThat(found).containsExactly(Map.entry(vm, marks));
    }
}
