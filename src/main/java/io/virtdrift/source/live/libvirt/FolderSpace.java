package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Moment;
import io.virtdrift.source.live.kernel.HostStorage;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures one folder's file system on another thread, which a dead server can hang. One measurement runs at a time. */
final class FolderSpace {
    record Space(Moment at, long totalBytes, long freeBytes, long usableBytes) {}

    private final Function<String, Optional<Space>> measure;
    private final Executor threads;
    private volatile @Nullable Space latest;
    private volatile boolean measuring;
    private @Nullable Moment startedAt;

    FolderSpace(Function<String, Optional<Space>> measure, Executor threads) {
        this.measure = measure;
        this.threads = threads;
    }

    /** Free space includes what is kept for root, as libvirt's figure does. Empty if the folder is out of our sight. */
    static Optional<Space> measure(Path root, String folder, Supplier<Moment> clock) {
        File file = new File(root.toFile(), folder);
        long totalBytes = new HostStorage(root).isMasked(folder) ? 0 : file.getTotalSpace();

        return totalBytes == 0
                ? Optional.empty()
                : Optional.of(new Space(clock.get(), totalBytes, file.getFreeSpace(), file.getUsableSpace()));
    }

    void startEvery(double seconds, String folder, Moment now) {
        if (!measuring && (startedAt == null || now.secondsSince(startedAt) >= seconds)) {
            measuring = true;
            startedAt = now;
            threads.execute(() -> {
                try {
                    latest = measure.apply(folder).orElse(null);
                } finally {
                    measuring = false;
                }
            });
        }
    }

    @Nullable
    Space latest() {
        return latest;
    }

    /** 0 unless a measurement is under way. */
    double waitedSeconds(Moment now) {
        return measuring && startedAt != null ? now.secondsSince(startedAt) : 0;
    }
}
