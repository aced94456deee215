package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.Unknown;
import java.nio.file.Path;

/** When the kernel started. */
public final class BootTime {
    private BootTime() {}

    /** To the second, by the wall clock as it is set now; {@link Unknown} if {@code root} holds no {@code proc}. */
    public static long epochMillis(Path root) {
        long seconds = new Fields().numberIn(root.resolve("proc/stat"), "btime ");
        return Unknown.is(seconds) ? Unknown.VALUE : 1000 * seconds;
    }
}
