package io.virtdrift.serve.api;

import io.virtdrift.report.Suspect;
import java.util.UUID;

/** A suspect, as the API gives it. */
public record SuspectView(
        String name, String displayName, UUID uuid, float blameRatio, float cpuUsageRatio, float usualCpuUsageRatio) {
    static SuspectView of(Suspect suspect) {
        return new SuspectView(
                suspect.vm().name(),
                suspect.vm().displayName(),
                suspect.vm().uuid(),
                (float) suspect.blameRatio(),
                (float) suspect.usageRatio(),
                (float) suspect.usualUsageRatio());
    }
}
