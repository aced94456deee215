package io.virtdrift.state;

import io.virtdrift.detect.DetectorState;
import java.util.UUID;

/** Model files, for the tests of other packages. */
public final class StoredModels {
    private StoredModels() {}

    public static DetectorState decode(UUID machine, byte[] file) throws Exception {
        return ModelFormat.decode(machine, file);
    }
}
