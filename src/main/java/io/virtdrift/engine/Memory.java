package io.virtdrift.engine;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Marks;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where models, episodes and marks go between runs. No call may wait long, or throw. */
public interface Memory {
    /** Keeps nothing. */
    Memory NONE = new Memory() {};

    /**
     * The answer about one model.
     *
     * @param pending there may be one, which has yet to be read; ask again
     */
    record Recall(boolean pending, @Nullable DetectorState state) {
        public static final Recall PENDING = new Recall(true, null);
        public static final Recall NOTHING = new Recall(false, null);
    }

    default Recall recall(UUID machine) {
        return Recall.NOTHING;
    }

    /** Calls {@code state} before it returns, or never. */
    default void keep(UUID machine, Supplier<DetectorState> state) {}

    /** Replaces any earlier version of it. */
    default void keep(Episode episode) {}

    /** The episodes of earlier runs that have been read since the last call. */
    default List<Episode> takeEpisodes() {
        return List.of();
    }

    default void drop(Episode episode) {}

    /** Replaces the VM's earlier ones. */
    default void keep(UUID machine, Marks marks) {}

    /** The marks of earlier runs that have been read since the last call. */
    default Map<UUID, Marks> takeMarks() {
        return Map.of();
    }

    /** Deletes the model. */
    default void forget(UUID machine) {}
}
