package io.virtdrift.state;

import io.virtdrift.report.Episode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One file per episode. Threads may share a journal, provided that no two use the same episode at once. */
final class Journal {
    private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
    private static final String SUFFIX = ".json";

    private final StateFolder folder;
    private final Set<Path> read = new HashSet<>();

    Journal(StateFolder folder) {
        this.folder = folder;
    }

    /**
     * Hands over each episode that it has not handed over before. A damaged file is set aside.
     *
     * @throws IOException after all the others, if any cannot be read now
     */
    synchronized void load(Consumer<Episode> found) throws IOException {
        IOException unread = null;
        for (Path file : StateFolder.list(folder.episodes(), SUFFIX)) {
            try {
                if (!read.contains(file)) {
                    load(file).ifPresent(found);
                    read.add(file);
                }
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

    private Optional<Episode> load(Path file) throws IOException {
        Optional<byte[]> bytes = folder.read(file);
        try {
            return bytes.flatMap(EpisodeFormat::decode);
        } catch (RuntimeException damage) {
            LOG.warn(
                    "{} is not an episode. It is kept as {}.",
                    file,
                    StateFolder.setAside(file).getFileName());
            return Optional.empty();
        }
    }

    private Path file(Episode episode) {
        return folder.episodes().resolve(episode.id() + SUFFIX);
    }
}
