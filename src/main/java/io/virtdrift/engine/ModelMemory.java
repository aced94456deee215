package io.virtdrift.engine;

import io.virtdrift.anomaly.DetectorState;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Where models go between runs. Neither call may wait long, or throw. */
public interface ModelMemory {
    /** Keeps nothing. */
    ModelMemory NONE = new ModelMemory() {
        @Override
        public Optional<DetectorState> recall(UUID uuid) {
            return Optional.empty();
        }

        @Override
        public void keep(UUID uuid, Supplier<DetectorState> state) {}
    };

    Optional<DetectorState> recall(UUID uuid);

    /** Calls {@code state} before it returns, or never. */
    void keep(UUID uuid, Supplier<DetectorState> state);
}
