package io.virtdrift.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.report.Episode;
import io.virtdrift.report.Marks;
import io.virtdrift.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file per episode, and one per VM that has marks. Threads may share a journal, provided that no two use the same file at once. */
final class Journal {
    static final int VERSION = 1;

    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final String EPISODE = ".json";
    private static final String MARKS = ".marks";

    /** Every version of either file has this field. */
    private record Versioned(int version) {}

    private final StateFolder folder;
    private final Set<Path> read = new HashSet<>();

    Journal(StateFolder folder) {
        this.folder = folder;
    }

    /**
     * Hands over each entry that it has not handed over before. A damaged file is set aside, and a newer release's is left alone.
     *
     * @throws IOException after all the others, if any cannot be read now
     */
    synchronized void load(Consumer<Episode> episodes, Consumer<Map.Entry<UUID, Marks>> marks) throws IOException {
        IOException unread = null;
        for (Path file : StateFolder.list(folder.episodes(), "")) {
            try {
                if (!read.contains(file) && file.toString().endsWith(EPISODE)) {
                    load(file, EpisodeFormat::decode).ifPresent(episodes);
                } else if (!read.contains(file) && file.toString().endsWith(MARKS)) {
                    load(file, MarksFormat::decode).ifPresent(marks);
                }
                read.add(file);
            } catch (IOException failure) {
                unread = failure;
            }
        }
        if (unread != null) {
            throw unread;
        }
        read.clear();
    }

    void save(Episode episode) throws IOException {
        folder.write(file(episode), EpisodeFormat.encode(episode));
    }

    void delete(Episode episode) throws IOException {
        Files.deleteIfExists(file(episode));
    }

    void save(UUID vm, Marks marks) throws IOException {
        Path file = folder.episodes().resolve(vm + MARKS);
        if (marks.equals(Marks.NONE)) {
            Files.deleteIfExists(file);
        } else {
            folder.write(file, MarksFormat.encode(vm, marks));
        }
    }

    private <T> Optional<T> load(Path file, Function<String, T> decode) throws IOException {
        Optional<String> text = folder.read(file).map(bytes -> new String(bytes, UTF_8));
        try {
            return text.filter(json -> Json.GSON.fromJson(json, Versioned.class).version() <= VERSION)
                    .map(decode);
        } catch (RuntimeException damage) {
            LOG.warn(
                    "{} is damaged. It is kept as {}.",
                    file,
                    StateFolder.setAside(file).getFileName());
            return Optional.empty();
        }
    }

    private Path file(Episode episode) {
        return folder.episodes().resolve(episode.id() + EPISODE);
    }
}
