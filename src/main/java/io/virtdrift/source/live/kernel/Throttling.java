package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.Unknown;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** How long a VM's own CPU quota has held it back. Only groups that have a quota are read. */
final class Throttling implements AutoCloseable {
    private final Fields fields;
    private final Map<Path, FileChannel> limited = new HashMap<>();
    private boolean hidden;

    Throttling(Fields fields) {
        this.fields = fields;
    }

    /** A quota can also be set behind libvirt's back; then the group has counted periods. */
    void follow(Set<Path> groups, boolean hasQuota) {
        for (Path group : groups) {
            Path file = group.resolve("cpu.stat");
            if (!limited.containsKey(group) && (hasQuota || fields.numberIn(file, "nr_periods ") > 0)) {
                try {
                    limited.put(group, FileChannel.open(file));
                } catch (IOException outOfReach) {
                    // The other groups still count, and with none the figure is unknown.
                }
            }
        }
        hidden = hasQuota && limited.isEmpty();
    }

    long nanos() {
        long total = hidden ? Unknown.VALUE : 0;
        for (Iterator<FileChannel> files = limited.values().iterator(); files.hasNext(); ) {
            FileChannel file = files.next();
            try {
                long micros = fields.readRecord(file).numberAfter("throttled_usec ");
                total += Math.max(0, Unknown.is(micros) ? fields.numberAfter("throttled_time ") : micros * 1000);
            } catch (IOException groupRemoved) {
                Fields.closeQuietly(file);
                files.remove();
            }
        }
        return total;
    }

    @Override
    public void close() {
        limited.values().forEach(Fields::closeQuietly);
    }
}
