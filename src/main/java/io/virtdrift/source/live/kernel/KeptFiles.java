package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.Unknown;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Kernel files that are read at each sample. They stay open, because finding one costs more than reading it. */
final class KeptFiles {
    private final Fields fields;
    private final Map<Path, FileChannel> open = new HashMap<>();

    KeptFiles(Fields fields) {
        this.fields = fields;
    }

    /** The number after {@code key}. A file that fails is opened afresh the next time. */
    long numberIn(Path file, String key) {
        FileChannel channel = open.get(file);
        try {
            if (channel == null) {
                channel = FileChannel.open(file);
                open.put(file, channel);
            }
            return fields.readTable(channel).numberAfter(key);
        } catch (IOException outOfReach) {
            if (channel != null) {
                open.remove(file);
                Fields.closeQuietly(channel);
            }
            return Unknown.VALUE;
        }
    }

    void closeAll() {
        open.values().forEach(Fields::closeQuietly);
        open.clear();
    }
}
